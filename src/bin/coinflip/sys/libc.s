# The C routines that `core` and the compiler may call. In assembly, because the compiler can
# turn the same loop in Rust into a call to itself. Arguments come in rdi, rsi and rdx.

.globl memcpy, memmove, memset, memcmp, bcmp, strlen
# So that calls are bound at link time: there is no loader to bind them later.
.hidden memcpy, memmove, memset, memcmp, bcmp, strlen

memcpy:
memmove:
    mov rax, rdi
    mov rcx, rdx
    cmp rdi, rsi
    jbe 2f
    # Copy backwards, in case the destination overlaps the end of the source.
    lea rdi, [rdi + rdx - 1]
    lea rsi, [rsi + rdx - 1]
    std
2:  rep movsb
    cld
    ret

memset:
    mov r8, rdi
    mov eax, esi
    mov rcx, rdx
    rep stosb
    mov rax, r8
    ret

memcmp:
bcmp:
    # cmpsb subtracts the byte at rdi from the byte at rsi.
    xchg rdi, rsi
    mov rcx, rdx
    # Also sets the zero flag, so that a length of 0 compares equal.
    xor eax, eax
    repe cmpsb
    je 2f
    sbb eax, eax
    or eax, 1
2:  ret

strlen:
    mov rax, -1
2:  inc rax
    cmp byte ptr [rdi + rax], 0
    jne 2b
    ret

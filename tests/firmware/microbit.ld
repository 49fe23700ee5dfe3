MEMORY {
    FLASH (rx) : ORIGIN = 0, LENGTH = 256K
    RAM (rw) : ORIGIN = 0x20000000, LENGTH = 16K
}

ENTRY(reset)

SECTIONS {
    .text : {
        /* The vectors: stack, reset, NMI, hard fault. The low bit marks Thumb code. */
        LONG(ORIGIN(RAM) + LENGTH(RAM))
        LONG(reset | 1)
        LONG(halt | 1)
        LONG(halt | 1)
        *(.text .text.*)
    } > FLASH
    .rodata : { *(.rodata .rodata.*) } > FLASH
    .data : { *(.data .data.*) } > RAM AT > FLASH
    .bss : { *(.bss .bss.*) } > RAM
    /DISCARD/ : { *(.ARM.exidx .ARM.exidx.*) }
}

ASSERT(SIZEOF(.data) + SIZEOF(.bss) == 0, "to use a mutable static, first make reset initialise RAM")

MEMORY {
    FLASH (rx) : ORIGIN = 0, LENGTH = 256K
    RAM (rw) : ORIGIN = 0x20000000, LENGTH = 16K
}

ENTRY(start)

SECTIONS {
    .text : {
        /* The vectors: stack, reset, NMI, hard fault. The low bit marks Thumb code. */
        LONG(ORIGIN(RAM) + LENGTH(RAM))
        LONG(start | 1)
        LONG(halt | 1)
        LONG(halt | 1)
        *(.text .text.*)
    } > FLASH
    .rodata : { *(.rodata .rodata.*) } > FLASH
    .data : { *(.data .data.*) } > RAM AT > FLASH
    .bss : { *(.bss .bss.*) } > RAM
    /DISCARD/ : { *(.ARM.exidx .ARM.exidx.*) }
}

/* For src/start.rs. */
__data_image = LOADADDR(.data);
__data_start = ADDR(.data);
__data_end = ADDR(.data) + SIZEOF(.data);
__bss_end = ADDR(.bss) + SIZEOF(.bss);

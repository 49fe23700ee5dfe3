MEMORY {
    FLASH (rx) : ORIGIN = 0, LENGTH = 256K
    RAM (rw) : ORIGIN = 0x20000000, LENGTH = 16K
}

ENTRY(start)

/* The UART's interrupt goes to the program's UART0 if it has one, and otherwise to halt. */
PROVIDE(UART0 = halt);

SECTIONS {
    .text : {
        /* The vector table: the stack, then handlers, whose low bit marks Thumb code. */
        LONG(ORIGIN(RAM) + LENGTH(RAM))
        LONG(start | 1)                 /* Reset */
        LONG(halt | 1) LONG(halt | 1)   /* NMI, hard fault */
        /* Reserved. A micro:bit v2 knows a v1 image by the first three zeros, and refuses it. */
        LONG(0) LONG(0) LONG(0) LONG(0) LONG(0) LONG(0) LONG(0)
        LONG(halt | 1)                  /* SVCall */
        LONG(0) LONG(0)                 /* Reserved */
        LONG(halt | 1) LONG(halt | 1)   /* PendSV, SysTick */

        /* The interrupts, by number. To handle another, such as TIMER0 (8), write its name in
           place of its halt, and define #[unsafe(no_mangle)] extern "C" fn TIMER0(). */
        /*  0 */ LONG(halt | 1) LONG(halt | 1) LONG(UART0 | 1) LONG(halt | 1)
        /*  4 */ LONG(halt | 1) LONG(halt | 1) LONG(halt | 1) LONG(halt | 1)
        /*  8 */ LONG(halt | 1) LONG(halt | 1) LONG(halt | 1) LONG(halt | 1)
        /* 12 */ LONG(halt | 1) LONG(halt | 1) LONG(halt | 1) LONG(halt | 1)
        /* 16 */ LONG(halt | 1) LONG(halt | 1) LONG(halt | 1) LONG(halt | 1)
        /* 20 */ LONG(halt | 1) LONG(halt | 1) LONG(halt | 1) LONG(halt | 1)
        /* 24 */ LONG(halt | 1) LONG(halt | 1) LONG(halt | 1) LONG(halt | 1)
        /* 28 */ LONG(halt | 1) LONG(halt | 1) LONG(halt | 1) LONG(halt | 1)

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

MEMORY {
    FLASH (rx) : ORIGIN = 0, LENGTH = 256K
    RAM (rw) : ORIGIN = 0x20000000, LENGTH = 16K
}

ENTRY(start)

/* GNU ld would drop the handlers, as only the vector table below refers to them. */
EXTERN(halt POWER_CLOCK RADIO UART0 SPI0_TWI0 SPI1_TWI1 GPIOTE ADC TIMER0 TIMER1 TIMER2 RTC0 TEMP
    RNG "ECB" CCM_AAR WDT RTC1 QDEC LPCOMP SWI0 SWI1 SWI2 SWI3 SWI4 SWI5)

/* flip-link moves RAM's origin up, and defines this name to start the stack below the statics. */
PROVIDE(_stack_start = ORIGIN(RAM) + LENGTH(RAM));

SECTIONS {
    .text : {
        /* The vector table: the stack, then handlers, whose low bit marks Thumb code. */
        LONG(_stack_start)
        LONG(start | 1)                 /* Reset */
        LONG(halt | 1) LONG(halt | 1)   /* NMI, hard fault */
        /* Reserved. A micro:bit v2 knows a v1 image by the first three zeros, and refuses it. */
        LONG(0) LONG(0) LONG(0) LONG(0) LONG(0) LONG(0) LONG(0)
        LONG(halt | 1)                  /* SVCall */
        LONG(0) LONG(0)                 /* Reserved */
        LONG(halt | 1) LONG(halt | 1)   /* PendSV, and SysTick, which only QEMU has */

        /* The interrupts, by number, named as in the nrf51-pac crate. Each goes to the program's
           function of that name if it has one, and otherwise to halt. */
        /*  0 */ LONG(POWER_CLOCK | 1) PROVIDE(POWER_CLOCK = halt);
        /*  1 */ LONG(RADIO | 1)       PROVIDE(RADIO = halt);
        /*  2 */ LONG(UART0 | 1)       PROVIDE(UART0 = halt);
        /*  3 */ LONG(SPI0_TWI0 | 1)   PROVIDE(SPI0_TWI0 = halt);
        /*  4 */ LONG(SPI1_TWI1 | 1)   PROVIDE(SPI1_TWI1 = halt);
        /*  5 */ LONG(halt | 1)        /* Unused */
        /*  6 */ LONG(GPIOTE | 1)      PROVIDE(GPIOTE = halt);
        /*  7 */ LONG(ADC | 1)         PROVIDE(ADC = halt);
        /*  8 */ LONG(TIMER0 | 1)      PROVIDE(TIMER0 = halt);
        /*  9 */ LONG(TIMER1 | 1)      PROVIDE(TIMER1 = halt);
        /* 10 */ LONG(TIMER2 | 1)      PROVIDE(TIMER2 = halt);
        /* 11 */ LONG(RTC0 | 1)        PROVIDE(RTC0 = halt);
        /* 12 */ LONG(TEMP | 1)        PROVIDE(TEMP = halt);
        /* 13 */ LONG(RNG | 1)         PROVIDE(RNG = halt);
        /* 14 */ LONG("ECB" | 1)       PROVIDE(ECB = halt); /* Quoted, or GNU ld reads a number. */
        /* 15 */ LONG(CCM_AAR | 1)     PROVIDE(CCM_AAR = halt);
        /* 16 */ LONG(WDT | 1)         PROVIDE(WDT = halt);
        /* 17 */ LONG(RTC1 | 1)        PROVIDE(RTC1 = halt);
        /* 18 */ LONG(QDEC | 1)        PROVIDE(QDEC = halt);
        /* 19 */ LONG(LPCOMP | 1)      PROVIDE(LPCOMP = halt);
        /* 20 */ LONG(SWI0 | 1)        PROVIDE(SWI0 = halt);
        /* 21 */ LONG(SWI1 | 1)        PROVIDE(SWI1 = halt);
        /* 22 */ LONG(SWI2 | 1)        PROVIDE(SWI2 = halt);
        /* 23 */ LONG(SWI3 | 1)        PROVIDE(SWI3 = halt);
        /* 24 */ LONG(SWI4 | 1)        PROVIDE(SWI4 = halt);
        /* 25 */ LONG(SWI5 | 1)        PROVIDE(SWI5 = halt);
        /* 26 to 31 are unused. */
        LONG(halt | 1) LONG(halt | 1) LONG(halt | 1) LONG(halt | 1) LONG(halt | 1) LONG(halt | 1)

        INPUT_SECTION_FLAGS(!SHF_WRITE) *(.text .text.*)
    } > FLASH
    .rodata : { INPUT_SECTION_FLAGS(!SHF_WRITE) *(.rodata .rodata.*) } > FLASH

    /* The linker puts a section that is not named here beside one with like flags. So that no
       constant or function lands in RAM, the empty markers from src/start.rs keep .data and
       .uninit writable, whatever else is in them. COMMON is for C's globals. */
    .data : { KEEP(*(.data.marker)) *(.data .data.* COMMON) } > RAM AT > FLASH
    .bss : { *(.bss .bss.*) } > RAM
    .uninit (NOLOAD) : { KEEP(*(.uninit.marker)) *(.uninit .uninit.*) } > RAM

    /* Anything else that is writable would not get its value at start-up. */
    .misplaced : { INPUT_SECTION_FLAGS(SHF_WRITE) *(*) } > RAM
    /DISCARD/ : { *(.ARM.exidx .ARM.exidx.*) }
}

ASSERT(SIZEOF(.misplaced) == 0, "a writable static is in a section that start-up does not set up.
Use .data.NAME for a value, .bss.NAME for zeros, or .uninit.NAME to leave it unset.")

/* For src/start.rs. */
__data_image = LOADADDR(.data);
__data_start = ADDR(.data);
__data_end = ADDR(.data) + SIZEOF(.data);
__bss_end = ADDR(.bss) + SIZEOF(.bss);

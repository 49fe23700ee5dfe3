MEMORY {
    FLASH (rx) : ORIGIN = 0, LENGTH = 256K
    RAM (rw) : ORIGIN = 0x20000000, LENGTH = 16K
}

ENTRY(_start)

/* GNU ld would drop the handlers, as only the vector table below refers to them. */
EXTERN(halt POWER_CLOCK RADIO UART0 SPI0_TWI0 SPI1_TWI1 GPIOTE ADC TIMER0 TIMER1 TIMER2 RTC0 TEMP
    RNG "ECB" CCM_AAR WDT RTC1 QDEC LPCOMP SWI0 SWI1 SWI2 SWI3 SWI4 SWI5)

/* RAM, from its lowest address:   | stack | .data | .bss | .uninit | your own rules |

   The stack grows down from .data, so an overflow runs off the bottom of RAM and cannot damage a
   static. The processor then locks up, which can reset the chip: see RESETREAS.LOCKUP in the
   nrf51-pac crate.

   The stack gets all that the statics leave, rounded down to keep them aligned. So these lines use
   addresses from further on. They rely on the linker to repeat its layout until those addresses
   settle, which neither lld nor GNU ld promises. */
__statics_size = __statics_end - ADDR(.data);
__alignment = MAX(MAX(8, ALIGNOF(.data)), MAX(ALIGNOF(.bss), ALIGNOF(.uninit)));
/* MIN keeps this from going below zero, so that the linker reports statics that do not fit. */
__stack_size = (LENGTH(RAM) - MIN(__statics_size, LENGTH(RAM))) & -__alignment;
__has_own_rules = __statics_end > ADDR(.uninit) + SIZEOF(.uninit);

SECTIONS {
    /* This address keeps a build ID from taking the vector table's place. */
    .text ORIGIN(FLASH) : {
        /* The vector table: the stack, then handlers, whose low bit marks Thumb code. */
        LONG(ADDR(.data))
        LONG(_start | 1)                /* Reset */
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

    /* A section that no rule names is an orphan section. The linker puts an orphan beside an output
       section with like flags. If an output section in RAM were read-only, an orphan constant or
       function could land beside it, where start-up would not give it its value.

       An output section is writable if anything in it is. So .stack, .data and .uninit each take a
       marker: an empty, writable section from src/start.rs.

       If you have RAM rules, .stack fills the stack's room, so that the linker refuses a rule with
       an address there. If not, .stack is empty, so that `size` counts only the statics. */
    .stack (NOLOAD) : { KEEP(*(.stack.marker)) . += __has_own_rules ? __stack_size : 0; } > RAM

    /* Either way, .data starts where the stack's room ends. COMMON is for C's globals. */
    .data . - SIZEOF(.stack) + __stack_size : {
        KEEP(*(.data.marker)) *(.data .data.* COMMON)
    } > RAM AT > FLASH
    .bss : { *(.bss .bss.*) __bss_end = .; } > RAM
    .uninit (NOLOAD) : { KEEP(*(.uninit.marker)) *(.uninit .uninit.*) } > RAM

    /* Rules of your own go here. A buffer or a fixed address needs none: see README.md.
       Start-up leaves a rule's RAM alone, so use `static mut` and MaybeUninit there. For example,
       this rule is for code that names its section .noinit:
           .noinit (NOLOAD) : { KEEP(*(.noinit .noinit.*)) } > RAM
       A RAM rule needs (NOLOAD) and > RAM, and must have no address. If it needs an alignment
       above 8, raise the 8 in __alignment to match. */

    /* Anything else that is writable would not get its value at start-up. */
    .misplaced : { INPUT_SECTION_FLAGS(SHF_WRITE) *(*) } > RAM
    /DISCARD/ : { *(.ARM.exidx .ARM.exidx.*) }
}

/* A block of their own keeps these after every rule above. */
SECTIONS {
    .statics_end (NOLOAD) : { __statics_end = .; } > RAM
    /* lld may put an orphan constant beside the last output section, so end in flash. */
    .flash_end : { . = .; } > FLASH
}

ASSERT(ADDR(.data) == ORIGIN(RAM) + __stack_size, "a section is in the stack's part of RAM.
A rule of your own goes between .uninit and .misplaced in microbit.ld.")

ASSERT(__stack_size >= 256, "the statics leave less than 256 bytes of RAM for the stack.
Make them smaller. A program may need far more stack than that, above all in a debug build.")

ASSERT(SIZEOF(.misplaced) == 0, "a writable static is in a section that start-up does not set up.
Use .data.NAME for a value, .bss.NAME for zeros, or .uninit.NAME with MaybeUninit to leave it unset.
A rule of your own, for RAM or for flash, goes between .uninit and .misplaced in microbit.ld.")

/* For src/start.rs. */
__data_image = LOADADDR(.data);
__data_start = ADDR(.data);
__data_end = ADDR(.data) + SIZEOF(.data);
"link with -Tmicrobit.ld" = 0;

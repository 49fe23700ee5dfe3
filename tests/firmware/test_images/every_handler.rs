//! Defines all 25 handlers. For each line, it raises the interrupt whose number is the line's
//! length, and sends the name of the handler that ran.

#![no_std]
#![no_main]

use core::arch::asm;

const NVIC_ENABLE: *mut u32 = 0xe000_e100 as *mut u32;
const NVIC_PEND: *mut u32 = 0xe000_e200 as *mut u32;

static mut LAST_HANDLER: &str = "none\n";

macro_rules! handlers {
    ($($name:ident)*) => {$(
        #[unsafe(no_mangle)]
        extern "C" fn $name() {
            // SAFETY: the program reads this only after the handler has returned.
            unsafe { LAST_HANDLER = concat!(stringify!($name), "\n") };
        }
    )*};
}

handlers! {
    ADC CCM_AAR ECB GPIOTE LPCOMP POWER_CLOCK QDEC RADIO RNG RTC0 RTC1 SPI0_TWI0 SPI1_TWI1
    SWI0 SWI1 SWI2 SWI3 SWI4 SWI5 TEMP TIMER0 TIMER1 TIMER2 UART0 WDT
}

#[unsafe(no_mangle)]
extern "C" fn reset() -> ! {
    microbit::serve(|uart, line| {
        // SAFETY: the registers touch no memory, and the barriers let the handler run first.
        let name = unsafe {
            NVIC_ENABLE.write_volatile(1 << line.len());
            NVIC_PEND.write_volatile(1 << line.len());
            asm!("dsb", "isb");
            LAST_HANDLER
        };
        uart.send(name.bytes());
        Ok(())
    })
}

//! The exports that src/crypto/dalek.ts calls.
//!
//! The caller asks `reserve` for room, writes an operation's input there, and calls the operation. That gives
//! the address of its output, or null if the input is not valid. No answer depends on an earlier call.
//! An input of the wrong length is the caller's mistake, and traps.

mod ed25519;
mod hash;
mod ristretto;

use std::cell::RefCell;

thread_local! {
    static BUFFER: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

fn answer(operation: fn(&[u8]) -> Option<Vec<u8>>) -> *const u8 {
    BUFFER.with_borrow_mut(|buffer| match operation(buffer) {
        Some(output) => {
            *buffer = output;
            buffer.as_ptr()
        }
        None => std::ptr::null(),
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn reserve(length: usize) -> *mut u8 {
    BUFFER.with_borrow_mut(|buffer| {
        buffer.resize(length, 0);
        buffer.as_mut_ptr()
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn sha256() -> *const u8 {
    answer(hash::sha256)
}

#[unsafe(no_mangle)]
pub extern "C" fn sha512() -> *const u8 {
    answer(hash::sha512)
}

#[unsafe(no_mangle)]
pub extern "C" fn decode() -> *const u8 {
    answer(ristretto::decode)
}

#[unsafe(no_mangle)]
pub extern "C" fn derive() -> *const u8 {
    answer(ristretto::derive)
}

#[unsafe(no_mangle)]
pub extern "C" fn sum() -> *const u8 {
    answer(ristretto::sum)
}

#[unsafe(no_mangle)]
pub extern "C" fn secret_sum() -> *const u8 {
    answer(ristretto::secret_sum)
}

#[unsafe(no_mangle)]
pub extern "C" fn signature_point() -> *const u8 {
    answer(ed25519::signature_point)
}

fn array<const N: usize>(bytes: &[u8]) -> [u8; N] {
    bytes.try_into().expect("the input has the wrong length")
}

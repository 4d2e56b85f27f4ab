//! Built on its own as `libEGL.so.1`: the library at `REAL_EGL`, less its extensions for devices.

use std::ffi::{CStr, CString, c_char, c_int, c_void};
use std::mem::transmute;

unsafe extern "C" {
    fn dlopen(path: *const c_char, flags: c_int) -> *mut c_void;
    fn dlsym(library: *mut c_void, name: *const c_char) -> *const c_void;
}

type GetProcAddress = unsafe extern "C" fn(*const c_char) -> *const c_void;
type QueryString = unsafe extern "C" fn(*mut c_void, i32) -> *const c_char;

unsafe fn real(name: &CStr) -> *const c_void {
    const LAZY: c_int = 1;
    let path = CString::new(env!("REAL_EGL")).unwrap();
    unsafe { dlsym(dlopen(path.as_ptr(), LAZY), name.as_ptr()) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn eglGetProcAddress(name: *const c_char) -> *const c_void {
    unsafe { transmute::<_, GetProcAddress>(real(c"eglGetProcAddress"))(name) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn eglQueryString(display: *mut c_void, name: i32) -> *const c_char {
    let text = unsafe { transmute::<_, QueryString>(real(c"eglQueryString"))(display, name) };
    if text.is_null() {
        return text;
    }
    let words = unsafe { CStr::from_ptr(text) }.to_str().unwrap().split(' ');
    let kept: Vec<_> = words.filter(|word| !word.contains("_device")).collect();
    CString::new(kept.join(" ")).unwrap().into_raw()
}

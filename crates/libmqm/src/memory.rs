//! The application's memory.
//!
//! Everything here rests on the MQI's own contract: a pointer that the application passes, or puts in a structure, is
//! null or leads to as many bytes as the call or the structure's version says, until the call returns. Nothing is
//! taken to be aligned, since COBOL's items need not be.
#![allow(unsafe_code, reason = "this module is the boundary with C")]

use std::ffi::{CStr, c_void};
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};
use std::ptr;

use ccsid::Charset;
use mqi::codec::{ByteOrder, Reader, Writer};
use mqi::{MAX_STRING_BYTES, MessageDescriptor, Reason, Refusal};

use crate::outcome::require;
use crate::structures::*;

pub const UTF_8: i32 = mqi::descriptor::ccsid::UTF_8;
pub const NATIVE_ENCODING: i32 = 0x222;
/// In place of a string's length.
pub const NULL_TERMINATED: i32 = -1;

/// The values that are no CCSID, such as `MQCCSI_APPL`, all stand for UTF-8.
pub fn own_ccsid(ccsid: i32) -> i32 {
    if ccsid > 0 { ccsid } else { UTF_8 }
}

pub fn decode(bytes: &[u8], ccsid: i32) -> Result<String, Refusal> {
    let charset = Charset::find(own_ccsid(ccsid)).map(|charset| charset.little_endian(true));
    let text = charset.and_then(|charset| charset.decode(bytes).ok());
    text.ok_or_else(|| {
        Reason::SOURCE_CCSID_ERROR.because(format!("a string is not valid in CCSID {}", own_ccsid(ccsid)))
    })
}

pub fn encode(text: &str, ccsid: i32) -> Option<Vec<u8>> {
    Charset::find(own_ccsid(ccsid)).map(|charset| charset.little_endian(true).encode(text))
}

/// A character field up to its first null, without its padding.
pub fn trimmed(field: &[u8]) -> String {
    String::from_utf8_lossy(field.split(|byte| *byte == 0).next().unwrap_or_default()).trim_end().to_owned()
}

/// Types for which every pattern of bits is a value.
pub trait Plain: Copy {}

impl Plain for i32 {}
impl Plain for i64 {}
impl Plain for Mqcharv {}

/// A pointer to one value.
#[repr(transparent)]
pub struct Ref<T>(Area, PhantomData<T>);

impl<T: Plain> Ref<T> {
    #[cfg(test)]
    pub fn to(value: &mut T) -> Ref<T> {
        Ref(Area(ptr::from_mut(value).cast()), PhantomData)
    }

    pub fn get(&self, if_null: Reason) -> Result<T, Refusal> {
        require(!self.0.is_null(), if_null, "a pointer is null")?;
        // SAFETY: by the contract there is a `T` here, and any bits are valid for a `Plain`.
        Ok(unsafe { self.0.0.cast::<T>().read_unaligned() })
    }

    /// It does nothing if the pointer is null.
    pub fn set(&self, value: T) {
        if !self.0.is_null() {
            // SAFETY: by the contract there is room for a `T` here.
            unsafe { self.0.0.cast::<T>().write_unaligned(value) }
        }
    }
}

/// A pointer to bytes whose length is given elsewhere.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Area(*mut u8);

impl Area {
    pub fn is_null(self) -> bool {
        self.0.is_null()
    }

    pub fn at(self, offset: usize) -> Area {
        if self.is_null() { self } else { Area(self.0.wrapping_add(offset)) }
    }

    /// Checks a length that the application gave for this area.
    pub fn length(self, length: i32, if_negative: Reason, if_null: Reason) -> Result<usize, Refusal> {
        let length = usize::try_from(length).map_err(|_| if_negative.because(format!("a length is {length}")))?;
        require(length == 0 || !self.is_null(), if_null, "a pointer is null, and its length is not zero")?;
        Ok(length)
    }

    /// A null pointer gives no bytes.
    pub fn read(self, length: usize) -> Vec<u8> {
        if self.is_null() {
            return Vec::new();
        }
        // SAFETY: by the contract the area has `length` bytes.
        unsafe { std::slice::from_raw_parts(self.0, length) }.to_vec()
    }

    /// Up to `width` bytes. It reads nothing past a null, since a C string can be shorter than its field.
    pub fn read_field(self, width: usize) -> Vec<u8> {
        (0..width).map_while(|at| self.at(at).read(1).pop().filter(|byte| *byte != 0)).collect()
    }

    /// With a `length` that may be [`NULL_TERMINATED`].
    pub fn read_string(self, length: i32, if_negative: Reason, if_null: Reason) -> Result<Vec<u8>, Refusal> {
        if length != NULL_TERMINATED {
            return Ok(self.read(self.length(length, if_negative, if_null)?));
        }
        if self.is_null() {
            return Ok(Vec::new());
        }
        // SAFETY: the application has said that a null ends this string.
        Ok(unsafe { CStr::from_ptr(self.0.cast()) }.to_bytes().to_vec())
    }

    /// Writes as much of `bytes` as fits in the area's `room`.
    pub fn write(self, room: usize, bytes: &[u8]) {
        if !self.is_null() {
            // SAFETY: by the contract the area has `room` bytes, and `bytes` is the library's own memory.
            unsafe { ptr::copy_nonoverlapping(bytes.as_ptr(), self.0, room.min(bytes.len())) }
        }
    }

    /// Reads a structure of any version. The fields of later versions get their defaults.
    pub fn structure<T: Structure>(self) -> Result<Given<T>, Refusal> {
        let invalid = |why: &str| T::ERROR.because(format!("the {} {why}", T::NAME));
        if self.is_null() {
            return Err(invalid("is missing"));
        }
        if T::TAG.is_some_and(|tag| self.read(tag.len()) != tag) {
            return Err(invalid("has a wrong StrucId; start it from its default values"));
        }
        let version = Ref::<i32>(self.at(T::VERSION_AT), PhantomData).get(T::ERROR)?;
        let length = usize::try_from(version).ok().and_then(|version| T::LENGTHS.get(version.checked_sub(1)?));
        let length = *length.ok_or_else(|| invalid(&format!("has no version {version}")))?;
        let mut value = T::DEFAULT;
        // SAFETY: that version has `length` bytes, which `value` has room for, and any bits are valid in it.
        unsafe { ptr::copy_nonoverlapping(self.0, (&raw mut value).cast(), length.min(size_of::<T>())) }
        Ok(Given { area: self, length: length.min(size_of::<T>()), value })
    }

    pub fn optional<T: Structure>(self) -> Result<Option<Given<T>>, Refusal> {
        (!self.is_null()).then(|| self.structure()).transpose()
    }

    /// Reads an MQCHARV that is an argument of its own.
    pub fn string(self, if_invalid: Reason) -> Result<String, Refusal> {
        read_string(self, &Ref::<Mqcharv>(self, PhantomData).get(if_invalid)?, if_invalid)
    }
}

/// A structure of integers, bytes and pointers, with versions.
pub trait Structure: Plain {
    const NAME: &str;
    const DEFAULT: Self;
    const LENGTHS: &[usize];
    const ERROR: Reason;
    const TAG: Option<[u8; 4]>;
    const VERSION_AT: usize;
}

macro_rules! structures {
    ($($structure:ident $error:ident $($tag:ident)?,)*) => {$(
        impl Plain for $structure {}

        impl Structure for $structure {
            const NAME: &str = stringify!($structure);
            const DEFAULT: Self = $structure::DEFAULT;
            const LENGTHS: &[usize] = $structure::LENGTHS;
            const ERROR: Reason = Reason::$error;
            const TAG: Option<[u8; 4]> = [$(Some($structure::DEFAULT.$tag),)? None][0];
            const VERSION_AT: usize = std::mem::offset_of!($structure, version);
        }
    )*};
}

structures! {
    Mqbmho BMHO_ERROR struc_id,
    Mqbno BNO_ERROR struc_id,
    Mqbo BO_ERROR struc_id,
    Mqcbd CBD_ERROR struc_id,
    Mqcd CD_ERROR,
    Mqcmho CMHO_ERROR struc_id,
    Mqcno CNO_ERROR struc_id,
    Mqcsp CSP_ERROR struc_id,
    Mqctlo CTLO_ERROR struc_id,
    Mqdmho DMHO_ERROR struc_id,
    Mqdmpo DMPO_ERROR struc_id,
    Mqgmo GMO_ERROR struc_id,
    Mqimpo IMPO_ERROR struc_id,
    Mqmd MD_ERROR struc_id,
    Mqmhbo MHBO_ERROR struc_id,
    Mqod OD_ERROR struc_id,
    Mqpd PD_ERROR struc_id,
    Mqpmo PMO_ERROR struc_id,
    Mqsco SCO_ERROR struc_id,
    Mqsd SD_ERROR struc_id,
    Mqsmpo SMPO_ERROR struc_id,
    Mqsro SRO_ERROR struc_id,
    Mqsts STS_ERROR struc_id,
}

/// A copy of the application's structure. Changes reach the application by [`Given::store`].
pub struct Given<T> {
    area: Area,
    length: usize,
    value: T,
}

impl<T> Deref for Given<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T> DerefMut for Given<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.value
    }
}

/// What a structure at `origin` refers to, by a pointer or else by an offset. With neither, it is null.
fn follow(origin: Area, pointer: *mut c_void, offset: i32) -> Area {
    Area(if pointer.is_null() && offset != 0 { origin.0.wrapping_offset(offset as isize) } else { pointer.cast() })
}

fn read_string(origin: Area, string: &Mqcharv, if_invalid: Reason) -> Result<String, Refusal> {
    let bytes =
        follow(origin, string.vs_ptr, string.vs_offset).read_string(string.vs_length, if_invalid, if_invalid)?;
    require(bytes.len() <= MAX_STRING_BYTES, if_invalid, "a string has at most 10,240 bytes")?;
    decode(&bytes, string.vsccsid).map_err(|refusal| if_invalid.because(refusal.why))
}

impl<T> Given<T> {
    pub fn store(&self) {
        // SAFETY: these are the bytes that were read, so both sides have them.
        unsafe { ptr::copy_nonoverlapping((&raw const self.value).cast(), self.area.0, self.length) }
    }

    pub fn follow(&self, pointer: *mut c_void, offset: i32) -> Area {
        follow(self.area, pointer, offset)
    }

    pub fn string(&self, string: &Mqcharv, if_invalid: Reason) -> Result<String, Refusal> {
        read_string(self.area, string, if_invalid)
    }

    /// Returns `text` in one of the structure's strings, if that has a buffer. Its length is always the whole one.
    pub fn set_string(&mut self, field: impl FnOnce(&mut T) -> &mut Mqcharv, text: &str) {
        let string = field(&mut self.value);
        let (area, room) = (follow(self.area, string.vs_ptr, string.vs_offset), string.vs_buf_size);
        if !area.is_null() && room > 0 {
            let bytes = encode(text, string.vsccsid).unwrap_or_else(|| text.into());
            area.write(room as usize, &bytes);
            string.vs_length = bytes.len() as i32;
        }
    }
}

const DESCRIPTOR_BYTES: usize = MessageDescriptor::length(2);

impl Mqmd {
    pub fn descriptor(&self) -> MessageDescriptor {
        // SAFETY: an MQMD has no padding, and the compiler checks the size.
        let bytes: [u8; DESCRIPTOR_BYTES] = unsafe { std::mem::transmute(*self) };
        let read = MessageDescriptor::read(&mut Reader::new(&bytes, ByteOrder::Little));
        read.expect("its tag and version were checked").0
    }

    /// Its version stays.
    pub fn set(&mut self, descriptor: &MessageDescriptor) {
        let mut bytes = Vec::with_capacity(DESCRIPTOR_BYTES);
        descriptor.write(&mut Writer::new(&mut bytes, ByteOrder::Little), 2);
        let bytes: [u8; DESCRIPTOR_BYTES] = bytes.try_into().expect("version 2 has that length");
        // SAFETY: any bits are valid in an MQMD, and the compiler checks the size.
        *self = Mqmd { version: self.version, ..unsafe { std::mem::transmute::<[u8; DESCRIPTOR_BYTES], Mqmd>(bytes) } };
    }
}

/// The application's callback. A COBOL program takes even the connection's handle by reference.
#[derive(Clone, Copy)]
pub struct Function {
    address: usize,
    is_by_reference: bool,
}

impl Function {
    pub fn of(descriptor: &Given<Mqcbd>, is_by_reference: bool) -> Option<Function> {
        let address = descriptor.callback_function.expose_provenance();
        (address != 0).then_some(Function { address, is_by_reference })
    }

    pub fn call(self, mut connection: i32, message: Option<(&mut Mqmd, &mut Mqgmo, &mut [u8])>, context: &mut Mqcbc) {
        type Callback<H> = unsafe extern "C" fn(H, *mut Mqmd, *mut Mqgmo, *mut u8, *mut Mqcbc);
        let (descriptor, options, data) = match message {
            Some((descriptor, options, data)) => (ptr::from_mut(descriptor), ptr::from_mut(options), data.as_mut_ptr()),
            None => (ptr::null_mut(), ptr::null_mut(), ptr::null_mut()),
        };
        let address = ptr::with_exposed_provenance::<c_void>(self.address);
        // SAFETY: MQCB's contract is that the address is a function of this type until it is deregistered.
        unsafe {
            if self.is_by_reference {
                let function = std::mem::transmute::<*const c_void, Callback<*mut i32>>(address);
                function(&raw mut connection, descriptor, options, data, context);
            } else {
                std::mem::transmute::<*const c_void, Callback<i32>>(address)(
                    connection, descriptor, options, data, context,
                );
            }
        }
    }
}

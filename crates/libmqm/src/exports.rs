//! The library's symbols. Each call has a second one, for COBOL, that takes every argument by reference.
#![allow(unsafe_code, reason = "exporting a symbol is unsafe, since another could have its name; these are the MQI's")]

use std::panic::{AssertUnwindSafe, catch_unwind};

use mqi::{Reason, Refusal};

use crate::calls::{attributes, callback, connect, get, handles, open, property, put, status, subscribe, unit};
use crate::memory::{Area, Ref};
use crate::outcome::{Outcome, codes};

trait Argument: Sized {
    type Reference;

    fn of(reference: Self::Reference) -> Result<Self, Refusal>;
}

macro_rules! arguments {
    ($($by_value:ty),*; $($pointer:ty),*) => {
        $(impl Argument for $by_value {
            type Reference = Ref<Self>;

            fn of(reference: Ref<Self>) -> Result<Self, Refusal> {
                reference.get(Reason::NULL_POINTER)
            }
        })*
        $(impl Argument for $pointer {
            type Reference = Self;

            fn of(reference: Self) -> Result<Self, Refusal> {
                Ok(reference)
            }
        })*
    };
}

arguments!(i32, i64; Area, Ref<i32>, Ref<i64>);

fn finish(verb: &str, completion: Ref<i32>, reason: Ref<i32>, call: impl FnOnce() -> Outcome) {
    let outcome = catch_unwind(AssertUnwindSafe(|| codes(verb, &call())));
    let (completion_code, reason_code) =
        outcome.unwrap_or((mqi::Completion::Failed as i32, Reason::UNEXPECTED_ERROR.0));
    completion.set(completion_code);
    reason.set(reason_code);
}

macro_rules! calls {
    ($($verb:ident($($name:ident: $type:ty),*) => $function:path $(| $for_cobol:path)?;)*) => {$(
        #[unsafe(no_mangle)]
        extern "C" fn $verb($($name: $type,)* completion: Ref<i32>, reason: Ref<i32>) {
            finish(stringify!($verb), completion, reason, || $function($($name),*));
        }

        const _: () = {
            #[unsafe(export_name = concat!("quaymaster_cobol_", stringify!($verb)))]
            extern "C" fn by_reference($($name: <$type as Argument>::Reference,)* completion: Ref<i32>, reason: Ref<i32>) {
                let function = [$($for_cobol,)? $function][0];
                finish(stringify!($verb), completion, reason, || function($(<$type>::of($name)?),*));
            }
        };
    )*};
}

calls! {
    MQCONN(name: Area, connection: Ref<i32>) => connect::plainly;
    MQCONNX(name: Area, options: Area, connection: Ref<i32>) => connect::with_options;
    MQDISC(connection: Ref<i32>) => connect::disconnect;
    MQOPEN(connection: i32, descriptor: Area, options: i32, object: Ref<i32>) => open::open;
    MQCLOSE(connection: i32, object: Ref<i32>, options: i32) => open::close;
    MQPUT(connection: i32, object: i32, descriptor: Area, options: Area, length: i32, buffer: Area) => put::to_handle;
    MQPUT1(connection: i32, object: Area, descriptor: Area, options: Area, length: i32, buffer: Area) => put::to_name;
    MQGET(connection: i32, object: i32, descriptor: Area, options: Area, room: i32, buffer: Area, length: Ref<i32>)
        => get::get;
    MQINQ(connection: i32, object: i32, count: i32, selectors: Area, integer_count: i32, integers: Area,
        character_count: i32, characters: Area) => attributes::inquire;
    MQSET(connection: i32, object: i32, count: i32, selectors: Area, integer_count: i32, integers: Area,
        character_count: i32, characters: Area) => attributes::set;
    MQBEGIN(connection: i32, options: Area) => unit::begin;
    MQCMIT(connection: i32) => unit::commit;
    MQBACK(connection: i32) => unit::back_out;
    MQSUB(connection: i32, descriptor: Area, object: Ref<i32>, subscription: Ref<i32>) => subscribe::subscribe;
    MQSUBRQ(connection: i32, subscription: i32, action: i32, options: Area) => subscribe::request;
    MQSTAT(connection: i32, kind: i32, status: Area) => status::report;
    MQCB(connection: i32, operation: i32, callback: Area, object: i32, descriptor: Area, options: Area)
        => callback::manage::<false> | callback::manage::<true>;
    MQCTL(connection: i32, operation: i32, options: Area) => callback::control;
    MQCRTMH(connection: i32, options: Area, handle: Ref<i64>) => handles::create;
    MQDLTMH(connection: i32, handle: Ref<i64>, options: Area) => handles::delete;
    MQBUFMH(connection: i32, handle: i64, options: Area, descriptor: Area, room: i32, buffer: Area, length: Ref<i32>)
        => handles::from_buffer;
    MQMHBUF(connection: i32, handle: i64, options: Area, name: Area, descriptor: Area, room: i32, buffer: Area,
        length: Ref<i32>) => handles::to_buffer;
    MQSETMP(connection: i32, handle: i64, options: Area, name: Area, traits: Area, kind: i32, length: i32, value: Area)
        => property::set;
    MQINQMP(connection: i32, handle: i64, options: Area, name: Area, traits: Area, kind: Ref<i32>, room: i32,
        value: Area, length: Ref<i32>) => property::inquire;
    MQDLTMP(connection: i32, handle: i64, options: Area, name: Area) => property::delete;
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_a_reason_code() {
        let (mut completion, mut reason) = (0, 0);
        finish("MQPUT", Ref::to(&mut completion), Ref::to(&mut reason), || panic!("a fault in the library"));
        assert_eq!((completion, reason), (2, 2195));
    }
}

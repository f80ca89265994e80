fn main() {
    // With one name for all its links, a process that asks for several of them loads the library once.
    if std::env::var("CARGO_CFG_TARGET_OS").as_deref() == Ok("linux") {
        println!("cargo::rustc-cdylib-link-arg=-Wl,-soname,libmqm_r.so");
    }
}

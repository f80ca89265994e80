//! Runs the text scenarios in `cases/` through the core's one entry point. `README.md` describes their language.

mod calls;
mod facts;
mod line;
mod node;
mod script;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use script::Script;

/// With no cache, every body that is durable or spilled has to be read back. No outcome may depend on that.
const CACHE_SIZES_BYTES: [usize; 2] = [1 << 30, 0];

/// Returns the line at which the case failed, if it did. The panic itself says why.
fn failing_line<'a>(lines: impl Iterator<Item = (usize, &'a str)>, cache_bytes: usize) -> Option<(usize, &'a str)> {
    let mut current = (0, "");
    let outcome = catch_unwind(AssertUnwindSafe(|| {
        let mut script = Script::new(cache_bytes);
        for line in lines {
            current = line;
            script.run(line.1);
        }
        current.1 = "(the end of the case)";
        script.finish();
    }));
    outcome.err().map(|_| current)
}

/// Returns how many cases ran, and how many of them failed.
fn run_file(path: &Path, filter: &str) -> (usize, usize) {
    let (file, text) = (path.file_name().unwrap().display(), std::fs::read_to_string(path).unwrap());
    let lines = (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty() && !line.starts_with('#'));
    let lines: Vec<_> = lines.collect();
    let (setup, cases) = lines.split_at(lines.iter().position(|(_, line)| line.starts_with("==")).expect("a case"));
    let (mut ran, mut failed) = (0, 0);
    for case in cases.chunk_by(|_, (_, next)| !next.starts_with("==")) {
        let title = format!("{file} {}", case[0].1);
        if !title.contains(filter) {
            continue;
        }
        ran += 1;
        for cache_bytes in CACHE_SIZES_BYTES {
            if let Some((number, line)) = failing_line(setup.iter().chain(&case[1..]).copied(), cache_bytes) {
                eprintln!("FAILED {title}, with {cache_bytes} bytes of cache\n  {file}:{number}: {line}");
                failed += 1;
                break;
            }
        }
    }
    (ran, failed)
}

#[test]
fn scenarios() {
    let filter = std::env::var("SCENARIO").unwrap_or_default();
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/scenarios/cases")).unwrap();
    let mut paths: Vec<_> = folder.map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    let (ran, failed): (Vec<_>, Vec<_>) = paths.iter().map(|path| run_file(path, &filter)).unzip();
    let (ran, failed): (usize, usize) = (ran.iter().sum(), failed.iter().sum());
    assert!(ran > 0, "no case matches SCENARIO={filter}");
    assert!(failed == 0, "{failed} of {ran} cases failed");
}

#[test]
fn a_wrong_line_fails_its_case() {
    let setup = ["DEFINE QLOCAL(Q)", "open q Q OUTPUT INPUT_SHARED", "put q one -> msgid=$m"];
    let fails = |last: &str| failing_line((1..).zip(setup.into_iter().chain([last])), 0).is_some();
    assert!(!fails("get q -> one msgid=$m"));
    let wrong = [
        "get q -> two",
        "get q -> 2033",
        "get q -> pending",
        "get q -> warning=2079",
        "get q buffer=1",
        "get q -> msgid!=$m",
        "get q -> correlid=$m",
        "get q -> colour=red",
        "get q colour=red",
        "get q NO_SUCH_OPTION",
        "get q correlid=x wait=5 -> pending",
        "put q two priority=-2",
        "DEFINE QLOCAL(Q)",
        "DISPLAY QLOCAL(Q) CURDEPTH -> CURDEPTH(0)",
    ];
    for line in wrong {
        assert!(fails(line), "{line}");
    }
}

//! Keeps what a process writes, up to a limit.

use std::io::Read;
use std::sync::{Arc, Mutex};
use std::{mem, thread};

/// Of longer output, only the two ends are kept.
pub const MAX_OUTPUT_BYTES: usize = 1 << 20;

/// Drains a pipe on a thread of its own, so that the writer never blocks.
pub struct Capture {
    kept: Arc<Mutex<Kept>>,
    reader: thread::JoinHandle<()>,
}

#[derive(Default)]
struct Kept {
    bytes: Vec<u8>,
    is_cut: bool,
}

impl Capture {
    pub fn start(mut pipe: impl Read + Send + 'static) -> Self {
        let kept = Arc::<Mutex<Kept>>::default();
        let shared = Arc::clone(&kept);
        let reader = thread::spawn(move || {
            let mut chunk = vec![0; 1 << 16];
            while let Ok(len @ 1..) = pipe.read(&mut chunk) {
                let Kept { bytes, is_cut } = &mut *shared.lock().unwrap();
                bytes.extend_from_slice(&chunk[..len]);
                if bytes.len() > MAX_OUTPUT_BYTES {
                    // A traceback comes last.
                    bytes.drain(MAX_OUTPUT_BYTES / 4..bytes.len() - MAX_OUTPUT_BYTES / 4);
                    *is_cut = true;
                }
            }
        });
        Self { kept, reader }
    }

    pub fn is_cut(&self) -> bool {
        self.kept.lock().unwrap().is_cut
    }

    pub fn is_finished(&self) -> bool {
        self.reader.is_finished()
    }

    pub fn take(&self) -> Vec<u8> {
        mem::take(&mut self.kept.lock().unwrap().bytes)
    }
}

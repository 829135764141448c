//! What the web page needs from the library.
//!
//! Input and result can be large, so they stay in this module's memory, where the page writes and
//! reads them in place. All else crosses as JSON of bounded size, typed in `web/src/types.ts`.

mod anatomy;
mod builder;
mod conversion;
mod hints;
mod messages;
mod options;
mod pairs;
mod picture;
mod place;
mod text;
mod view;

use serde::Serialize;
use urlesc::{Charset, MAX_VALUE_LEN, Set};
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

use view::View;

/// Holds one input and its result. Both buffers are reused from one keystroke to the next.
#[wasm_bindgen]
#[derive(Default)]
pub struct Workbench {
    input: Vec<u8>,
    result: Vec<u8>,
}

#[wasm_bindgen]
impl Workbench {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// The address at which the page may write `len` bytes of input.
    pub fn reserve(&mut self, len: usize) -> *mut u8 {
        if self.input.len() < len {
            self.input = vec![0; len.next_power_of_two()];
        }
        self.input.as_mut_ptr()
    }

    /// Converts the first `len` bytes of input, and describes the outcome as a [`View`].
    pub fn convert(&mut self, len: usize, options: &str) -> Result<String, JsError> {
        let input = self.input.get(..len).ok_or_else(|| JsError::new("more than was reserved"))?;
        let input = simdutf8::basic::from_utf8(input)?;
        self.result.clear();
        json(&View::new(input, &serde_json::from_str(options)?, &mut self.result))
    }

    #[wasm_bindgen(js_name = resultAddress)]
    pub fn result_address(&self) -> *const u8 {
        self.result.as_ptr()
    }

    #[wasm_bindgen(js_name = resultLength)]
    pub fn result_length(&self) -> usize {
        self.result.len()
    }
}

/// Assembles a URL from a [`builder::Request`].
#[wasm_bindgen]
pub fn build(request: &str) -> Result<String, JsError> {
    json(&builder::build(&serde_json::from_str(request)?))
}

#[derive(Serialize)]
struct Catalog {
    sets: Vec<Choice>,
    charsets: Vec<Choice>,
    limit: usize,
}

#[derive(Serialize)]
struct Choice {
    value: &'static str,
    label: String,
}

/// The sets and charsets to choose from, and the limit on the input in bytes.
#[wasm_bindgen]
pub fn catalog() -> Result<String, JsError> {
    let sets = Set::NAMED
        .iter()
        .map(|set| Choice { value: set.name, label: format!("{}: {}", set.name, set.purpose) });
    let charsets =
        Charset::all().map(|charset| Choice { value: charset.name(), label: text::title(charset) });
    json(&Catalog { sets: sets.collect(), charsets: charsets.collect(), limit: MAX_VALUE_LEN })
}

fn json(value: &impl Serialize) -> Result<String, JsError> {
    Ok(serde_json::to_string(value)?)
}

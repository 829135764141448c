//! Each layout, each kind of result, and arrays that break Arrow's rules.

use std::cell::Cell;

use arrow_array::cast::AsArray;
use arrow_array::types::Int8Type;
use arrow_array::{
    Array, BinaryArray, DictionaryArray, Int8Array, LargeStringArray, StringArray, StringViewArray,
    make_array,
};
use arrow_buffer::Buffer;
use arrow_data::{ArrayData, ArrayDataBuilder};
use urlesc::op::{Operation, Options, Source, Verb};
use urlesc::{ErrorKind, Name};
use urlesc_arrow::{Error, Kernel};

fn operation(verb: Verb, given: &[(Name, &str)]) -> Operation {
    let mut options = Options::new(verb, Source::Value);
    for (name, value) in given {
        options.give(*name, *value);
    }
    options.operation().unwrap()
}

/// The rows, over and over for several batches, in each layout.
fn layouts(rows: &[Option<&str>]) -> [ArrayData; 4] {
    let rows = rows.repeat(1500);
    [
        StringArray::from(rows.clone()).into(),
        LargeStringArray::from(rows.clone()).into(),
        StringViewArray::from(rows.clone()).into(),
        DictionaryArray::<Int8Type>::from_iter(rows).into(),
    ]
}

fn run(kernel: Kernel, chunk: &ArrayData) -> Result<ArrayData, Error> {
    let result = kernel.run(std::slice::from_ref(chunk))?.remove(0);
    result.validate_full().unwrap();
    Ok(result)
}

#[allow(unsafe_code)]
fn unvalidated(array: ArrayDataBuilder) -> ArrayData {
    // SAFETY: only the kernel reads these arrays, and it promises to check what it reads.
    unsafe { array.build_unchecked() }
}

#[test]
fn a_slice_keeps_its_layout_and_nulls() {
    let decode = operation(Verb::Decode, &[]);
    let given = layouts(&[Some("a%20b"), None, Some(""), Some("too%20long%20to%20be%20inlined")]);
    let expected = layouts(&[Some("a b"), None, Some(""), Some("too long to be inlined")]);
    for (given, expected) in given.iter().zip(expected) {
        for (start, len) in [(0, 6000), (3, 5000), (7, 0)] {
            let result = run(Kernel::new(&decode), &given.slice(start, len));
            assert_eq!(result, Ok(expected.slice(start, len)));
        }
    }
}

#[test]
fn a_fault_has_its_row_across_chunks_or_becomes_null() {
    let decode = operation(Verb::Decode, &[]);
    for (good, bad) in layouts(&[Some("a")]).into_iter().zip(layouts(&[Some("a"), Some("5%")])) {
        let chunks = [good, bad];
        let Err(Error::Fault { row, input, error }) = Kernel::new(&decode).run(&chunks) else {
            panic!("no fault");
        };
        assert_eq!((row, &input[..], error.kind()), (1501, &b"5%"[..], ErrorKind::StrayPercent));
        let results = Kernel::new(&decode).null_on_fault(true).run(&chunks).unwrap();
        assert_eq!((results[0].null_count(), results[1].null_count()), (0, 1500));
    }
}

#[test]
fn several_values_give_a_struct() {
    let pick = operation(Verb::Query, &[(Name::Get, "q"), (Name::Part, "host")]);
    let given = &layouts(&[Some("http://a/?q=%"), None, Some("/?q=a+b")])[0];
    let result = make_array(run(Kernel::new(&pick).null_on_fault(true), given).unwrap());
    let result = result.as_struct();
    assert_eq!((result.column_names(), result.null_count()), (vec!["q", "host"], 1500));
    assert_eq!(result.column(0).to_data(), layouts(&[None, None, Some("a b")])[0]);
    assert_eq!(result.column(1).to_data(), layouts(&[Some("a"), None, None])[0]);
}

#[test]
fn pairs_give_a_list_for_each_row() {
    let pairs = operation(Verb::Query, &[]);
    for given in layouts(&[Some("a=1&b=%"), None, Some("/"), Some("a=1&b=%20")]) {
        let result = make_array(run(Kernel::new(&pairs).null_on_fault(true), &given).unwrap());
        let last: Vec<_> = result.as_list::<i64>().iter().skip(5996).collect();
        let [None, None, Some(none), Some(two)] = &last[..] else { panic!("{last:?}") };
        assert!(none.is_empty());
        assert_eq!(
            two.as_struct()["value"].to_data(),
            LargeStringArray::from(vec!["1", " "]).into()
        );
    }
}

#[test]
fn wrong_offsets_views_and_keys_are_errors() {
    let row = "too long to be inlined";
    let offsets = |offsets: Vec<i32>| {
        let array = StringArray::from(vec![row; 3]).into_data();
        let buffers = vec![Buffer::from_vec(offsets), array.buffers()[1].clone()];
        array.into_builder().buffers(buffers)
    };
    let view = |field: usize| {
        let array = StringViewArray::from(vec![row; 3]).into_data();
        let mut views = array.buffers()[0].typed_data::<u32>().to_vec();
        views[4 + field] = 1000;
        let buffers = vec![Buffer::from_slice_ref(views), array.buffers()[1].clone()];
        array.into_builder().buffers(buffers)
    };
    let key = |key: i8| {
        let array = DictionaryArray::<Int8Type>::from_iter([row; 3]).into_data();
        array.into_builder().buffers(Int8Array::from(vec![0, key, 0]).to_data().buffers().into())
    };
    let cases = [
        (offsets(vec![0, 22, 1000, 66]), 1),
        (offsets(vec![0, 22, 5, 66]), 1),
        (offsets(vec![0, 22, -1, 66]), 1),
        (offsets(vec![0, 22, 44, 1000]), 0),
        (offsets(vec![0, 22]), 0),
        (offsets(vec![]).buffers(vec![]), 0),
        (view(0), 1),
        (view(2), 1),
        (view(3), 1),
        (key(1), 1),
        (key(-1), 1),
    ];
    for (array, row) in cases {
        let array = unvalidated(array);
        for verb in [Verb::Encode, Verb::Decode, Verb::Query] {
            let result = run(Kernel::new(&operation(verb, &[])).null_on_fault(true), &array);
            assert_eq!(result, Err(Error::Malformed { row }));
        }
    }
}

#[test]
fn a_string_array_that_is_not_utf8_gives_valid_text() {
    // Together, the first two rows are a character.
    let bytes = BinaryArray::from(vec![&b"/?a=\xC3"[..], b"\xA9", b"/?a=1"]).into_data();
    let array = unvalidated(bytes.into_builder().data_type(arrow_schema::DataType::Utf8));
    for operation in [
        operation(Verb::Decode, &[]),
        operation(Verb::Show, &[]),
        operation(Verb::Query, &[]),
        operation(Verb::Query, &[(Name::Drop, "b")]),
        operation(Verb::Query, &[(Name::Get, "a"), (Name::Part, "path")]),
    ] {
        assert!(run(Kernel::new(&operation).null_on_fault(true), &array).unwrap().is_valid(2));
    }
}

#[test]
fn an_interrupt_stops_the_run_inside_a_chunk() {
    let encode = operation(Verb::Encode, &[]);
    for given in layouts(&[Some("a b")]) {
        let calls = Cell::new(0);
        let at_the_second_call = || calls.replace(calls.get() + 1) == 1;
        let kernel = Kernel::new(&encode).interruptible(&at_the_second_call);
        assert_eq!((run(kernel, &given), calls.get()), (Err(Error::Interrupted), 2));
    }
}

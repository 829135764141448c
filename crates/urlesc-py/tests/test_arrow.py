"""pyarrow columns."""

import pyarrow as pa
import pyarrow.compute as pc
import pytest

import urlesc

ROWS = ["a%20b", None, "", "a%20row%20too%20long%20to%20be%20inlined"]
DECODED = ["a b", None, "", "a row too long to be inlined"]
DICTIONARY = pa.dictionary(pa.int8(), pa.string())


@pytest.mark.parametrize(
    ("given", "text", "binary"),
    [
        (pa.string(), pa.string(), pa.binary()),
        (pa.binary(), pa.string(), pa.binary()),
        (pa.large_string(), pa.large_string(), pa.large_binary()),
        (pa.large_binary(), pa.large_string(), pa.large_binary()),
        (pa.string_view(), pa.string_view(), pa.binary_view()),
        (pa.binary_view(), pa.string_view(), pa.binary_view()),
        (DICTIONARY, DICTIONARY, pa.dictionary(pa.int8(), pa.binary())),
    ],
)
def test_the_layout_is_kept(given, text, binary):
    column = pa.array(ROWS * 3000, given)
    for part in slice(None), slice(3, 5001), slice(7, 7):
        result = urlesc.decode(column[part])
        result.validate(full=True)
        assert (result.type, result.to_pylist()) == (text, (DECODED * 3000)[part])
    assert urlesc.decode(column, bytes=True).type == binary
    assert urlesc.decode(pa.chunked_array([], given)).type == text
    assert urlesc.decode(pa.chunked_array([column[:1], column[1:4]])).to_pylist() == DECODED


def test_a_column_of_no_type_gives_nulls():
    assert urlesc.decode(pa.array([None, None])) == pa.array([None, None], pa.string())


@pytest.mark.parametrize("layout", [pa.string(), pa.string_view(), DICTIONARY])
@pytest.mark.parametrize("function", [urlesc.decode, urlesc.query])
def test_the_row_of_an_error_counts_across_chunks(layout, function):
    column = pa.chunked_array([["a"] * 3000, ["a"] * 2000 + ["é=%"]], layout)
    with pytest.raises(urlesc.Error) as caught:
        function(column)
    assert (caught.value.row, caught.value.position) == (5000, 2)
    assert function(column, errors="null").null_count == 1


@pytest.mark.parametrize("layout", [pa.string(), pa.string_view(), DICTIONARY])
def test_several_names_give_a_struct(layout):
    rows = ["/?a=1&b=%", None, "/?b=2"] * 1000
    for names in ["a"], ["b", "a"]:
        result = urlesc.param(pa.array(rows, layout), names, errors="null")
        result.validate(full=True)
        assert result.to_pylist() == urlesc.param(rows, names, errors="null")


def with_index(column, position, value):
    """Overwrite a 32-bit number of the offsets, views or keys, behind pyarrow's back."""
    memoryview(column.buffers()[1]).cast("B").cast("i")[position] = value
    return column


@pytest.mark.parametrize("errors", ["fail", "null"])
@pytest.mark.parametrize("function", [urlesc.encode, urlesc.query])
@pytest.mark.parametrize("number", [-1, 10**6])
@pytest.mark.parametrize(
    ("layout", "position"),
    [
        (pa.string(), 2),
        (pa.string_view(), 4),
        (pa.string_view(), 6),
        (pa.string_view(), 7),
        (pa.dictionary(pa.int32(), pa.string()), 1),
    ],
)
def test_a_malformed_array_is_an_error(layout, position, number, function, errors):
    column = with_index(pa.array(["too long to be inlined"] * 3, layout), position, number)
    with pytest.raises(urlesc.Error, match="outside its buffers") as caught:
        function(column, errors=errors)
    assert (caught.value.kind, caught.value.row) == ("bad-offsets", 1)


def test_an_escape_never_joins_across_rows():
    rows = ["%E4%B8", "%AD", "%4", "1"]
    assert urlesc.decode(pa.array(rows), errors="keep").to_pylist() == rows


def test_a_fault_under_a_null_is_no_error():
    _, offsets, values = pa.array(["%", "%41"]).buffers()
    column = pa.Array.from_buffers(pa.string(), 2, [pa.py_buffer(b"\x02"), offsets, values])
    assert urlesc.decode(column).to_pylist() == [None, "A"]


def test_a_dictionary_loses_its_repeats_and_ignores_unused_faults():
    column = pa.DictionaryArray.from_arrays([1, 2, None], ["%", "a b", "a%20b"], ordered=True)
    result = urlesc.decode(column)
    assert (result.type, result.dictionary.to_pylist()) == (column.type, ["a b"])
    assert result.to_pylist() == ["a b", "a b", None]


@pytest.mark.parametrize("layout", [pa.string(), pa.string_view()])
def test_chunks_that_share_a_dictionary_share_its_result(layout):
    values = pa.array(["%41", "%42", "%43", "%"], layout)
    dictionaries = [values[:2], values[1:], values[:3]] * 2
    chunks = [pa.DictionaryArray.from_arrays([0, 1], values) for values in dictionaries]
    result = urlesc.decode(pa.chunked_array(chunks))
    assert "".join(result.to_pylist()) == "ABBCAB" * 2
    assert len({chunk.dictionary.buffers()[1].address for chunk in result.chunks}) == 3
    with pytest.raises(urlesc.Error, match="row 12,"):
        urlesc.decode(pa.chunked_array([*chunks, pa.DictionaryArray.from_arrays([2], values[1:])]))


def test_bytes_that_are_not_utf8_need_not_stop_a_column():
    column = pa.array([b"/\xff?a=1"])
    assert urlesc.query(column, drop="a", errors="keep").to_pylist() == ["/%FF"]
    assert urlesc.inspect(column) == urlesc.inspect(pa.array(["/%FF?a=1"]))


@pytest.mark.parametrize(
    "column", [pa.array([1]), pa.array([1]).dictionary_encode(), pa.table({"a": ["b"]})]
)
def test_other_types_are_refused(column):
    with pytest.raises(TypeError, match="value must be"):
        urlesc.decode(column)


@pytest.mark.parametrize(
    ("given", "expected"),
    [(pa.string(), pa.large_string()), (pa.string_view(), pa.string_view())],
)
def test_a_result_may_pass_2_gib(given, expected):
    row, count = " " * 2**20, 700
    result = urlesc.encode(
        pa.chunked_array([pa.array(["é"], given), pa.repeat(row, count).cast(given)])
    )
    assert (result.type, len(result)) == (expected, count + 1)
    assert result[0].as_py() == "%C3%A9"
    assert pc.all(pc.equal(result[1:], pa.scalar("%20" * 2**20, expected))).as_py()

//! The charsets that are offered for bytes that are not UTF-8, and their order.

use urlesc::{Charset, Decoder, Encoder, Set, readings};

fn encoded(text: &str, charset: Charset) -> String {
    Encoder::new(Set::COMPONENT).charset(charset).encode(text).unwrap().into_owned()
}

#[test]
fn the_right_reading_of_a_short_word_comes_first() {
    let mut wrong = Vec::new();
    for (charset, words) in [
        (Charset::SHIFT_JIS, "日本語,東京,京都,天気,ラーメン,ありがとう,検索,山田太郎,PC用"),
        (Charset::EUC_JP, "日本語,東京,ラーメン,ありがとう,検索結果,天気予報"),
        (Charset::GBK, "北京,上海,中文,你好,手机,天气预报,搜索,IP地址,中華民國,水"),
        (Charset::BIG5, "台北,中文,電腦,天氣預報,搜尋,臺灣大學"),
        (Charset::EUC_KR, "서울,한국어,날씨,안녕하세요,부산 여행"),
        (Charset::WINDOWS_1251, "Москва,погода,да,мир,купить телефон,НОВОСТИ,Київ"),
        (Charset::KOI8_R, "Москва,погода,привет,купить телефон"),
        (Charset::WINDOWS_1252, "café,Müller,Größe,été,ação,España,à la carte,5 €,l’eau,ÉCOLE"),
        (Charset::WINDOWS_1250, "Łódź,příliš žluťoučký,během,siecią"),
        (Charset::WINDOWS_1254, "değişir,doğum"),
        (Charset::WINDOWS_1256, "تحتاج,جواب"),
        (Charset::WINDOWS_1253, "καλημέρα κόσμε,φόρμα,άσκηση"),
        (Charset::WINDOWS_1255, "ירושלים,אנחנו"),
        (Charset::WINDOWS_874, "ประเทศไทย"),
        (Charset::UTF_8, "café,北京,Москва,서울,भारत,🙂"),
    ] {
        for word in words.split(',') {
            let readings = readings(encoded(word, charset).as_bytes());
            if readings.first().is_none_or(|it| (it.charset, &*it.text) != (charset, word)) {
                wrong.push((word, readings));
            }
        }
    }
    assert!(wrong.is_empty(), "{wrong:?}");
}

/// These bytes are likely text in another charset too.
#[test]
fn the_right_reading_of_an_ambiguous_word_is_offered() {
    for (charset, word) in [(Charset::EUC_KR, "검색"), (Charset::SHIFT_JIS, "ﾃｽﾄ")] {
        assert!(readings(encoded(word, charset).as_bytes()).iter().any(|it| it.text == word));
    }
}

#[test]
fn noise_is_not_offered() {
    for value in ["caf%E9", "M%FCller", "%93%FA%96%7B%8C%EA", "%CC%EE%F1%EA%E2%E0"] {
        assert_eq!(readings(value.as_bytes()).len(), 1, "{:?}", readings(value.as_bytes()));
    }
    assert_eq!(readings(b"plain%20ASCII"), []);
}

#[test]
fn a_long_value_is_read_wherever_its_sample_ends() {
    for padding in 0..6 {
        let text = "1".repeat(padding) + &"北京大学".repeat(100);
        let first = readings(encoded(&text, Charset::GBK).as_bytes()).remove(0);
        assert_eq!(first.charset, Charset::GBK);
        assert!(first.text.len() < text.len() && first.text.contains("北京大学北京"));
    }
}

#[test]
fn any_two_bytes_have_at_most_three_readings_and_each_is_what_its_charset_gives() {
    for code in (0x8000..=0xFFFF_u16).step_by(7) {
        let value = format!("%{:02X}%{:02X}", code >> 8, (code & 0xFF).max(0x20));
        let readings = readings(value.as_bytes());
        assert!(readings.len() <= 3);
        for reading in readings {
            let text = Decoder::new().charset(reading.charset).decode(&value).unwrap();
            assert_eq!(reading.text, text.replace('\x7F', "%7F"), "{value}");
        }
    }
}

#[test]
#[ignore = "needs the data in URLESC_TESTDATA"]
fn real_titles_are_read_first_95_times_in_100_and_offered_99_times() {
    for charset in [Charset::GBK, Charset::SHIFT_JIS, Charset::EUC_KR, Charset::WINDOWS_1251] {
        let values = crate::test_data(&format!("corpora/values-{}.txt", charset.name()));
        let (mut total, mut first, mut offered) = (0, 0, 0);
        for value in values.lines() {
            let text = Decoder::new().charset(charset).decode(value).unwrap();
            let place = readings(value.as_bytes()).iter().position(|it| it.text == text);
            total += usize::from(!text.is_ascii());
            first += usize::from(place == Some(0));
            offered += usize::from(place.is_some());
        }
        assert!(
            total > 200 && 100 * first >= 95 * total && 100 * offered >= 99 * total,
            "{charset:?}: of {total}, {first} came first and {offered} were offered"
        );
    }
}

//! Which hosts `show` writes in Unicode, and which `inspect` warns of. The labels are model-labelled.

use urlesc::{fix, inspect, show};

/// Checks each of the hosts in `hosts`, and that `show` and `inspect` agree on it.
#[track_caller]
fn check(is_lookalike: bool, hosts: &str) {
    let is_misjudged = |host: &&str| {
        let unicode = format!("https://{host}/");
        let ascii = fix(&unicode).unwrap_or_else(|error| panic!("{host}: {error}"));
        let is_flagged =
            inspect(&ascii).unwrap().findings.iter().any(|it| it.code == "lookalike-host");
        is_flagged != is_lookalike || show(&ascii) != if is_lookalike { &*ascii } else { &unicode }
    };
    assert_eq!(hosts.split_whitespace().filter(is_misjudged).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn words_that_look_latin_are_shown_in_their_own_countries() {
    check(false, "сахар.ru соус.ua хор.by орех.su роса.bg ара.kz www.сахар.com.ua сахар.ru.");
    check(false, "סוס.co.il דוד.org.il και.gr ώρα.gr սառը.am օգուս.am იხ.ge แบบ.co.th");
    check(false, "сахар.рф соус.укр сахар.рус example.рус example.орг mail.ею օգուս.հայ και.ελ");
}

#[test]
fn national_letters_are_shown_in_their_own_countries() {
    check(false, "þing.is viðskipti.is norðlýsið.fo kadın.com.tr ısı.tr bakı.az gəncə.az");
    check(false, "col·legi.cat paral·lel.cat");
}

#[test]
fn ordinary_names_are_shown_anywhere() {
    check(false, "münchen.de straße.de café.fr œuvre.fr españa.es ação.pt blåbær.no smørrebrød.dk");
    check(false, "łódź.pl příliš.cz győr.hu brașov.ro rīga.lv šiauliai.lt ışık.com tiếngviệt.vn");
    check(false, "пример.com москва24.com україна.ua ђак.срб қазақ.kz ελλάδα.com οδός.gr");
    check(false, "ישראל.com مصر.com پارس.ir مصر1.com भारत.com हिन्दी.in বাংলা.com தமிழ்.com");
    check(false, "ไทย.com น้ําดื่ม.th საქართველო.com հայաստան.com ኢትዮጵያ.com မြန်မာ.com");
    check(false, "北京.cn 一号店.com 七十.cn 1十1.cn 工商银行.中国 台灣.tw 한국.kr 삼성sds.com");
    check(false, "日本語.jp ラーメン.jp らーめん.jp ビタミンb6.jp 東京タワー.com jrおでかけ.jp");
    check(false, "ドット・コム.jp 佐々木.jp へや.jp 駅へゴー.jp _dmarc.münchen.de");
}

#[test]
fn a_whole_label_that_looks_latin_is_flagged_elsewhere() {
    check(true, "аррӏе.com есо.com ѕсоре.org www.сахар.com сахар.gr сахар.ru.com есо-24.net");
    check(true, "οκ.com ικα.ru օգուս.com סוס.com ടഠ.com เพ.com сахар.中国 аррӏе");
}

#[test]
fn mixed_scripts_are_flagged_everywhere() {
    check(true, "аpple.com pаypal.ru gοogle.gr yаndex.рф gօօgle.am яα.com é中.com 한あ.com");
    check(true, "ok.аpple.example.com g೦೦gle.com 1২.com ক১1.com");
}

#[test]
fn letters_of_one_country_are_flagged_elsewhere() {
    check(true, "þaypal.com gððgle.com appə.com gmaıl.com mıcrosoft.de þing.tr");
}

#[test]
fn rare_letters_and_signs_are_flagged() {
    check(true, "ɡoogle.com pɑypal.com ᴀpple.com ĸey.com ḟacebook.com ǎpple.com ☕.example");
    check(true, "a\u{2010}b.com a\u{2019}b.com a\u{2BC}b.com a\u{2027}b.com a\u{338}b.com");
    check(true, "bank.com\u{2044}login.example bank.com\u{2215}login.example");
}

#[test]
fn characters_out_of_place_are_flagged() {
    check(true, "a·b.com a·b.cat l·l.com l·.cat ·l.cat");
    check(true, "bank.comノlogin.jp a丿b.cn my一bank.com myーbank.com ーア.jp a・b.jp aヽ.jp");
    check(true, "アへア.jp あヘあ.jp ア\u{3099}.jp");
    check(
        true,
        "i\u{307}bm.com l\u{307}.com ı\u{301}ş.tr é\u{301}.fr 中\u{301}.cn ก\u{E48}\u{E48}.th",
    );
}

#[test]
fn a_label_that_looks_like_a_number_is_flagged() {
    check(true, "з60.com 1θ.gr 16з.ru");
}

//! The ways in which rules are written.

use day17::{Rule, RuleError};

#[test]
fn rules_are_read_as_life_users_write_them() {
    for text in [
        "B3/S23",
        "b3/s23",
        "23/3",
        "S23/B3",
        "B3S23",
        " B3 / S2-3 ",
        "B3/S3,2",
        "B3/23",
        "23/B3",
        "3/S23",
        "Life",
        "Conway",
        "23/3/2",
        "B3/S23/C2",
        "3D2,3/3",
    ] {
        assert_eq!(text.parse(), Ok(Rule::LIFE), "{text}");
    }
    for (text, printed) in [
        ("B13/S", "B13/S"),
        ("B13-13/S", "B13-13/S"),
        ("4-7/13-15,5", "B5,13-15/S4-7"),
        ("b2", "B2/S"),
        ("S23", "B/S23"),
        ("B9,10/S0", "B9-10/S0"),
        ("3D4..7/5", "B5/S4567"),
        ("3d/14M", "B14-14/S"),
        ("13-26/13-14,17-19/2/M", "B13-14,17-19/S13-26"),
        ("23/14/2/m", "B14-14/S23-23"),
        ("13-26/1,4", "B1,4/S13-26"),
        ("B3/S10-20,12-13", "B3/S10-20"),
    ] {
        assert_eq!(text.parse::<Rule>().unwrap().to_string(), printed);
    }
}

#[test]
fn a_malformed_rule_is_refused_with_the_reason() {
    assert_eq!("B03/S23".parse::<Rule>(), Err(RuleError::BirthOnZero));
    for text in ["", "3", "B3B3", "B3/B3", "S2/S3", "3D4/5/2", "4/4/1/M", "4/4/2/M/"] {
        assert_eq!(text.parse::<Rule>(), Err(RuleError::Shape), "{text}");
    }
    for (text, entry) in [
        ("B5-3/S", "5-3"),
        ("Bé/S", "é"),
        ("B3,/S", ""),
        ("B1,1000000001/S", "1000000001"),
        ("B1,99999999999/S", "99999999999"),
        ("B+1,2/S", "+1"),
    ] {
        assert_eq!(text.parse::<Rule>(), Err(RuleError::Entry(entry.to_owned())));
    }
}

#[test]
fn digits_that_may_be_one_number_are_refused_with_both_spellings() {
    for (text, each_digit, one_number) in [
        ("13-26/14", "13-26/1,4", "13-26/14-14"),
        ("b14 / s14-26", "B1,4 / S14-26", "B14-14 / S14-26"),
        ("B3/S21", "B3/S2,1", "B3/S21-21"),
        ("B36S21", "B3,6S2,1", "B36-36S21-21"),
        ("1234/5,6/2", "1,2,3,4/5,6/2", "1234-1234/5,6/2"),
    ] {
        let Err(RuleError::Ambiguous { each, whole, .. }) = text.parse::<Rule>() else {
            panic!("{text}")
        };
        assert_eq!([each.as_str(), &whole], [each_digit, one_number]);
        assert_ne!(each.parse::<Rule>().unwrap(), whole.parse().unwrap());
    }
    for (unambiguous, printed) in [
        ("B36/S23", "B36/S23"),
        ("13-26/4", "B4/S13-26"),
        ("012/3-4", "B34/S012"),
        ("13-26/14/2/M", "B14-14/S13-26"),
        ("3D13..26/14", "B14-14/S13-26"),
    ] {
        assert_eq!(unambiguous.parse::<Rule>().unwrap().to_string(), printed);
    }
}

#[test]
fn a_printed_rule_reads_back_as_itself() {
    let mut rng = fastrand::Rng::with_seed(3);
    for _ in 0..3000 {
        let mut list = || {
            let most = [5, 12, 40][rng.usize(..3)];
            Vec::from_iter((0..rng.u8(..5)).map(|_| rng.u32(1..most).to_string())).join(",")
        };
        let rule: Rule = format!("3D{}/{}", list(), list()).parse().unwrap();
        assert_eq!(rule.to_string().parse(), Ok(rule));
    }
}

//! Days of several years that share a number.

use crate::support::{Project, Reply, pages};

fn project() -> Project {
    let project = Project::with_days(&[7]);
    project.add_day("day07-2021", 2021, 7);
    project.add_day("day08", 2021, 8);
    project.write("inputs/day07/input.txt", "old 1");
    project.write("inputs/day07-2021/input.txt", "new 1");
    project
}

#[test]
fn a_day_is_named_by_its_number_and_if_need_be_its_year() {
    let project = project();
    let old = "run-all 7 07 day7 Day07 day07-2020 2020/7";
    project
        .xtask(old)
        .exits(0)
        .prints("day07 2020 Fake 7 input.txt old")
        .lacks("new")
        .warns("taking day07 alone");
    for new in ["day07-2021 7-2021 2021/7 2021/07", "7 --year 2021", "--year 2021"] {
        project
            .xtask(&format!("run-all {new}"))
            .exits(0)
            .prints("2021 Fake 7 input.txt new")
            .lacks("old");
    }
    project.xtask("run-all 9").exits(2).warns("the days are: day07, day07-2021, day08");
    project.xtask("run-all day07 --year 2021").exits(2).warns("no day `day07` of 2021");
    project.xtask("verify --year 2019").exits(2).warns("there is no day of 2019");
}

#[test]
fn the_site_is_never_asked_about_a_number_that_two_years_have() {
    let project = project();
    for command in ["submit 7 1", "submit 07 1 5", "download 8 7", "read 7", "example 7 1"] {
        project.exchange(command, []).exits(2).warns("2020/7 (day07) or 2021/7 (day07-2021)");
    }
    for (day, input) in [("2021/7", "new 1"), ("2020/7", "old 1")] {
        let replies = [Reply::ok(input), pages::puzzle(0, &[])];
        project.exchange(&format!("download {day}"), replies).exits(0);
    }
    for (command, said, request) in [
        ("submit 2021/7 1", "day07-2021 is 2021 day 7", "POST /2021/day/7/answer "),
        ("submit 7 2 --year 2021", "day07-2021 is 2021 day 7", "POST /2021/day/7/answer "),
        ("submit day07 1", "day07 is 2020 day 7", "POST /2020/day/7/answer "),
    ] {
        project.exchange(command, [pages::right()]).exits(0).prints(said);
        assert!(project.site.requests().pop().unwrap().starts_with(request));
    }
    project.exchange("download 8", [Reply::ok("1 2"), pages::puzzle(0, &[])]).prints("2021 day 8");
}

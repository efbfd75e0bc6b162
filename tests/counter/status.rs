//! `status`: the report on a campaign.

use std::fs::File;
use std::time::{Duration, SystemTime};

use predicates::str::contains;

use crate::common::{Outcome, groups_of_14, journal_2, pieces_of_14, published};
use crate::scratch::Scratch;

fn set_age(folder: &Scratch, file: &str, hours: u64) {
    let time = SystemTime::now() - Duration::from_secs(3600 * hours);
    File::options().write(true).open(folder.path(file)).unwrap().set_modified(time).unwrap();
}

#[test]
fn a_stalled_host_stands_out_among_a_thousand() {
    let folder = Scratch::new(&[]);
    for host in 1..=1000 {
        let (shard, pieces) = if host == 500 { ("2/2", 9..10) } else { ("1/2", 0..9) };
        folder.write(&host.to_string(), pieces_of_14(shard, host, pieces, 0));
        set_age(&folder, &host.to_string(), 24 * (2 + host));
    }
    // Another host's import of its records is no sign of life.
    folder.run("14 --shard 10/18 --import 500 --journal imported --host importer").code(0);
    let status = folder.output("status .");
    let hosts: Vec<_> = status.lines().skip_while(|line| !line.starts_with("hosts")).collect();
    assert_eq!(hosts[1], "  node1000       9 pieces; last wrote 2.7 years ago");
    assert_eq!(hosts[9], "  node500        1 piece; last wrote 502.0 days ago; has work left");
    assert_eq!(hosts[10..], ["  ...            and 992 more"]);
}

#[test]
fn status_reports_progress_and_projects_the_rest() {
    let folder = Scratch::new(&[]);
    let first = "0 100 60000000\n1 200 120000000\n2 300 180000000";
    folder.write("1", journal_2("n=14 shard=1/6", 1, "avx2", first));
    folder.write("copy", folder.read("1"));
    folder.write("3", journal_2("n=14 shard=3/6", 2, "portable", "6 200 120000000"));
    folder.write("again", journal_2("n=14 recheck", 3, "portable", "1 200 600000000"));
    // The counts have mean 200 and variance 20000/3, so the other 14 sum to 2800 ± √(20000/3 × 63).
    for (file, hours) in [("1", 9), ("copy", 5), ("3", 7), ("again", 3)] {
        set_age(&folder, file, hours);
    }
    folder.run("status .").answers(
        "\
N                14
pieces done      4 of 18 (22.2%)
processor time   18.0 minutes spent, about 28.0 minutes (± 23.1%) left
  on avx2        6.0 minutes for 3 pieces
  on portable    12.0 minutes for 2 pieces
total            about 3.600e3 (± 18.0%)
shards of 6      1 done; unfinished: 3; not started: 2,4-6
counted twice    1 of 18 (5.5%)
plain confirmed  0 of 18 (0.0%)
hosts            3, the longest silent first
  node2          1 piece; last wrote 7.0 hours ago; has work left
  node1          3 pieces; last wrote 5.0 hours ago
  node3          1 piece; last wrote 3.0 hours ago",
    );
}

#[test]
fn a_finished_campaign_has_its_exact_total_in_any_version() {
    let folder = Scratch::with("old", groups_of_14("1/2", &[(0, 8)], 0));
    folder.write("copy", folder.read("old"));
    folder.write("new", pieces_of_14("2/2", 1, 9..18, 0));
    let total = format!("total            {}\n", published(14).total);
    let parts =
        ["18 of 18 (100.0%)", "none left; no time is recorded for 9", &total, "twice    0 of 18"];
    for part in parts {
        folder.run("status .").code(0).stdout(contains(part)).stderr("");
    }
}

#[test]
fn status_exits_with_0_even_if_journals_are_missing_or_faulty() {
    let folder = Scratch::new(&[]);
    folder.run("status .").code(0).stdout("no shard has started\n");
    folder.write("begun", journal_2("n=14 shard=1/1", 1, "avx2", ""));
    folder.run("status .").code(0).stdout(contains("0.0 seconds spent, an unknown time left"));

    folder.write("a", journal_2("n=14 shard=1/1", 1, "avx2", "0 8 1"));
    folder.write("b", journal_2("n=14 shard=1/1", 2, "avx2", "0 16 1"));
    folder.write("c", folder.read("a") + "damage\n");
    let run = folder.run("status .").code(0);
    let run = run.stdout(contains("some records disagree")).stdout(contains("damaged journals 1"));
    run.stderr(contains("c, line 4")).stderr(contains("disagree on shard 1/1, piece 0"));
}

//! Dates as course systems, spreadsheets and people write them. Nothing is guessed.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use anyhow::{Context, Result};
use jiff::Timestamp;
use jiff::civil::{Date, Time};
use jiff::tz::{Offset, TimeZone};
use regex::{Captures, Regex};
use unicode_normalization::UnicodeNormalization;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Order {
    Dmy,
    Mdy,
    Ymd,
}

/// Each completes a sentence that begins with the text.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unclear {
    #[error("is not a date that the judge can read; write it as 2026-03-02 23:59")]
    Unreadable,
    #[error(
        "is ambiguous: it could be read two ways, as {0} or {1}; write the year first, or give --date-order"
    )]
    Order(Date, Date),
    #[error("has an unknown or ambiguous time zone; write an offset such as +09:00")]
    UnknownZone,
    #[error(
        "names a time zone and --due does not, so they could be compared two ways; give --timezone"
    )]
    NoZone,
    #[error("is ambiguous, as the clocks changed at that hour; add an offset such as +02:00")]
    ClockChange,
}

/// One moment, or a whole day when no time was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Period {
    pub first: Timestamp,
    pub last: Timestamp,
}

pub struct Calendar {
    /// Without one, all times are on one wall clock. The machine's own zone never counts.
    zone: Option<TimeZone>,
    order: Option<Order>,
}

impl Calendar {
    pub fn new(zone_name: Option<&str>, order: Option<Order>) -> Result<Self> {
        let named = |name: &str| {
            zone(&name.to_lowercase()).with_context(|| {
                format!("unknown time zone \"{name}\"; give a name such as Asia/Seoul, or an offset such as +09:00")
            })
        };
        let zone = zone_name.map(named).transpose()?;
        Ok(Self { zone, order })
    }

    /// The deadline's zone serves for the other times too, unless one was given.
    pub fn read_deadline(&mut self, text: &str) -> Result<Period, Unclear> {
        if self.zone.is_none() {
            self.zone = written(text, self.order)?.zone;
        }
        self.read(text)
    }

    pub fn read(&self, text: &str) -> Result<Period, Unclear> {
        let written = written(text, self.order)?;
        let zone = match (&written.zone, &self.zone) {
            (Some(_), None) => return Err(Unclear::NoZone),
            (Some(zone), _) | (None, Some(zone)) => zone,
            (None, None) => &TimeZone::UTC,
        };
        let at = |time| zone.to_ambiguous_timestamp(written.date.to_datetime(time));
        let (first, last) = match written.time {
            Some(time) if at(time).is_ambiguous() => return Err(Unclear::ClockChange),
            Some(time) => (time, time),
            None => (Time::midnight(), jiff::civil::time(23, 59, 59, 0)),
        };
        let moment = |time| at(time).compatible().map_err(|_| Unclear::Unreadable);
        Ok(Period {
            first: moment(first)?,
            last: moment(last)?,
        })
    }

    pub fn show(&self, moment: Timestamp) -> String {
        let local = moment.to_zoned_datetime(self.zone.clone().unwrap_or(TimeZone::UTC));
        let seconds = if local.second() == 0 { "" } else { ":%S" };
        let offset = if self.zone.is_some() { " %:z" } else { "" };
        local
            .strftime(&format!("%Y-%m-%d %H:%M{seconds}{offset}"))
            .to_string()
    }
}

struct Written {
    date: Date,
    time: Option<Time>,
    zone: Option<TimeZone>,
}

fn written(text: &str, order: Option<Order>) -> Result<Written, Unclear> {
    static CLOCK: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(
            r"(?x) (?<before> 오전|오후|午前|午後|上午|下午|\b[ap]m\b)? \s*
            (?<hour>[0-9]{1,2}) (?: : | 시\s* | 時 ) (?<minute>[0-9]{1,2}) [분分]?
            (?: (?: : | \s* ) (?<second>[0-9]{2}) (?: [.,][0-9]+ | 초 )? (?:\b|(?<utc>z)) )?
            \s* (?<after> [ap]\.?\s?m\b\.? | 오전|오후 )? (?<rest>.*)$",
        )
        .expect("a valid pattern")
    });
    let text = text.nfkc().collect::<String>().to_lowercase();
    let Some(clock) = CLOCK.captures(&text) else {
        return Ok(Written {
            date: date(&text, order)?,
            time: None,
            zone: None,
        });
    };
    let mut date = date(&text[..clock.get_match().start()], order)?;
    let (time, next_day) = time(&clock).ok_or(Unclear::Unreadable)?;
    if next_day {
        date = date.tomorrow().map_err(|_| Unclear::Unreadable)?;
    }
    let rest = format!(
        "{}{}",
        clock.name("utc").map_or("", |z| z.as_str()),
        &clock["rest"]
    );
    let zone = match rest.trim_matches([' ', ',', '(', ')']) {
        "" | "uhr" => None,
        // In `+09:00[Asia/Seoul]` the offset already says all.
        name => {
            let mut names = name.split(['[', ']']).filter(|name| !name.is_empty());
            Some(names.next().and_then(zone).ok_or(Unclear::UnknownZone)?)
        }
    };
    Ok(Written {
        date,
        time: Some(time),
        zone,
    })
}

/// Also says whether it is 24:00, which belongs to the next day.
fn time(clock: &Captures) -> Option<(Time, bool)> {
    let number = |name| {
        clock
            .name(name)
            .map_or(Some(0), |n| n.as_str().parse::<i8>().ok())
    };
    let (mut hour, minute, second) = (number("hour")?, number("minute")?, number("second")?);
    if let Some(half) = clock.name("before").or(clock.name("after")) {
        let is_afternoon = half.as_str().contains(['p', '후', '後', '下']);
        if hour > 12 && !is_afternoon || hour > 23 {
            return None;
        }
        hour = hour % 12 + if is_afternoon { 12 } else { 0 };
    }
    if (hour, minute, second) == (24, 0, 0) {
        return Some((Time::midnight(), true));
    }
    Some((Time::new(hour, minute, second, 0).ok()?, false))
}

fn zone(name: &str) -> Option<TimeZone> {
    static OFFSET: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"^(?:utc|gmt)? ?([+-])([01]?[0-9]):?([0-5][0-9])?$").expect("a valid pattern")
    });
    let seconds = match (name.trim(), OFFSET.captures(name.trim())) {
        ("z" | "utc" | "gmt", _) => 0,
        ("kst" | "jst", _) => 9 * 3600,
        (_, Some(offset)) => {
            let minutes = offset.get(3).map_or(Ok(0), |m| m.as_str().parse::<i32>());
            let seconds = offset[2].parse::<i32>().ok()? * 3600 + minutes.ok()? * 60;
            if &offset[1] == "-" { -seconds } else { seconds }
        }
        // Abbreviations such as CST mean different zones in different countries.
        (name, _) => return TimeZone::get(name).ok().filter(|_| name.contains('/')),
    };
    Some(TimeZone::fixed(Offset::from_seconds(seconds).ok()?))
}

/// In English, German, French and Spanish.
const MONTHS: [&str; 12] = [
    "january jan januar janvier enero",
    "february feb februar février febrero",
    "march mar märz mars marzo",
    "april apr avril abril",
    "may mai mayo",
    "june jun juni juin junio",
    "july jul juli juillet julio",
    "august aug août agosto",
    "september sep sept septembre septiembre",
    "october oct oktober octobre octubre",
    "november nov novembre noviembre",
    "december dec dezember décembre diciembre",
];

/// Words other than months are weekdays and fillers.
fn date(text: &str, order: Option<Order>) -> Result<Date, Unclear> {
    static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"([0-9]+)([월月]?)|\p{Alphabetic}+").expect("a valid pattern")
    });
    let mut numbers = Vec::new();
    let mut month_place = None;
    for token in TOKEN.captures_iter(text).take(20) {
        let named = |names: &&str| names.split(' ').any(|name| name == &token[0]);
        if let Some(digits) = token.get(1) {
            month_place = month_place.or((!token[2].is_empty()).then_some(numbers.len()));
            numbers.push(digits.as_str().to_owned());
        } else if let Some(index) = MONTHS.iter().position(named) {
            month_place = Some(numbers.len());
            numbers.push((index + 1).to_string());
        }
    }
    let [a, b, c] = match numbers.as_slice() {
        [a, b, c] => [a.as_str(), b, c],
        [packed] if packed.len() == 8 => [&packed[..4], &packed[4..6], &packed[6..]],
        _ => return Err(Unclear::Unreadable),
    };
    let readings = [
        (Order::Ymd, 1, [a, b, c]),
        (Order::Dmy, 1, [c, b, a]),
        (Order::Mdy, 0, [c, a, b]),
    ];
    // The stated order is for dates that leave it open.
    let is_open = a.len() < 4 && (month_place.is_none() || c.len() < 4);
    let dates: BTreeSet<Date> = readings
        .into_iter()
        .filter(|(_, place, _)| month_place.is_none_or(|known| known == *place))
        .filter(|(reading, ..)| !is_open || order.is_none_or(|order| order == *reading))
        .filter_map(|(.., [year, month, day])| {
            let year = match (year.len(), year.parse::<i16>().ok()?) {
                (2, year) => 2000 + year,
                (4, year @ 1970..=2200) => year,
                _ => return None,
            };
            Date::new(year, month.parse().ok()?, day.parse().ok()?).ok()
        })
        .collect();
    let mut dates = dates.into_iter().rev();
    match (dates.next(), dates.next()) {
        (Some(date), None) => Ok(date),
        (Some(later), Some(earlier)) => Err(Unclear::Order(earlier, later)),
        (None, _) => Err(Unclear::Unreadable),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn read(text: &str, order: Option<Order>) -> Result<String, Unclear> {
        let seoul = Calendar::new(Some("+09:00"), order).unwrap();
        seoul.read(text).map(|period| seoul.show(period.last))
    }

    #[test]
    fn one_moment_in_many_spellings() {
        for text in [
            "2026-03-02 23:05",
            "2026-03-02T23:05:00",
            "2026-03-02T14:05:00Z",
            "2026-03-02T14:05Z",
            "2026-03-02T14:05:00.000Z",
            "2026-03-02 09:05 -0500",
            "2026-03-02 19:50:00 +0545",
            "2026-03-02T23:05+09:00[Asia/Seoul]",
            "2026-03-02 23:05 KST",
            "2026-03-02 23:05 UTC+9",
            "2026/3/2 11:05 p.m.",
            "2026. 3. 2. 오후 11:05:00",
            "Monday, 2 March 2026, 11:05\u{202f}PM",
            "Monday, March 2nd, 2026 at 11:05pm",
            "2026년 3월 02일, 월요일, 오후 11:05",
            "2026년 3월 2일(월) 23시 05분",
            "월요일, 2 3월 2026, 11:05 PM",
            "Montag, 2. März 2026, 23:05",
            "lunes, 2 de marzo de 2026, 23:05",
            "2026年 03月 2日(月曜日) 23:05",
        ] {
            assert_eq!(
                read(text, None).as_deref(),
                Ok("2026-03-02 23:05 +09:00"),
                "{text}"
            );
        }
    }

    #[test]
    fn midnight_noon_and_whole_days() {
        for (text, expected) in [
            ("2026-03-02 12:30 AM", "2026-03-02 00:30 +09:00"),
            ("2026-03-02 오후 12:30", "2026-03-02 12:30 +09:00"),
            ("2026-03-02 24:00", "2026-03-03 00:00 +09:00"),
            ("25/03/2026", "2026-03-25 23:59:59 +09:00"),
        ] {
            assert_eq!(read(text, None).as_deref(), Ok(expected));
        }
    }

    #[test]
    fn an_open_order_is_refused_until_it_is_stated() {
        let (march, april) = (jiff::civil::date(2026, 3, 4), jiff::civil::date(2026, 4, 3));
        assert_eq!(
            read("03/04/2026 10:00", None),
            Err(Unclear::Order(march, april))
        );
        assert!(matches!(
            read("26.03.04 10:00", None),
            Err(Unclear::Order(..))
        ));
        for (text, order) in [
            ("03/04/2026 10:00", Order::Mdy),
            ("4.3.26 10:00", Order::Dmy),
            ("2026-03-04 10:00", Order::Dmy),
        ] {
            assert_eq!(
                read(text, Some(order)).as_deref(),
                Ok("2026-03-04 10:00 +09:00")
            );
        }
    }

    #[test]
    fn what_is_no_moment_is_refused() {
        for text in [
            "2026-02-30 10:00",
            "2026-03-02 25:00",
            "46083.99",
            "March 2",
            "2026-03-02 11pm",
        ] {
            assert_eq!(read(text, None), Err(Unclear::Unreadable), "{text}");
        }
        assert_eq!(
            read("2026-03-02 10:00 CST", None),
            Err(Unclear::UnknownZone)
        );
        let no_zone = Calendar::new(None, None).unwrap();
        assert_eq!(no_zone.read("2026-03-02 10:00Z"), Err(Unclear::NoZone));
        let berlin = Calendar {
            zone: TimeZone::posix("CET-1CEST,M3.5.0,M10.5.0/3").ok(),
            order: None,
        };
        assert_eq!(berlin.read("2026-10-25 02:30"), Err(Unclear::ClockChange));
    }

    proptest! {
        #![proptest_config(crate::table::tests::seeded())]
        #[test]
        fn whatever_is_read_can_be_shown_and_read_again(
            text in "(20[0-9]{2}-[0-9]-[0-9]{1,2} )?([0-9]{1,4}|[-+:/. TZ]|월|오후|pm|may|\\PC){0,9}"
        ) {
            if let Ok(shown) = read(&text, None) {
                prop_assert_eq!(read(&shown, None), Ok(shown));
            }
        }
    }
}

"""Ratings as data sets and forms export them: the right triples, or a question."""

import contextlib
import json
import random
from datetime import datetime, timedelta
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from core import InputError, read_ratings, read_table
from core.models.generated_ratings import generated_ratings
from core.models.ratings import ratings_from

CASES = json.loads(Path(__file__).with_name("rating_cases.json").read_text(encoding="utf-8"))
STARS = generated_ratings().values[:30, :6]
STARS = STARS[np.isfinite(STARS).any(axis=1)]
TRIPLES = [(u + 1, i + 101, int(STARS[u, i])) for u, i in np.argwhere(np.isfinite(STARS)).tolist()]
FRAME = pd.DataFrame(
    STARS, pd.RangeIndex(1, len(STARS) + 1), [f"f{item}" for item in range(101, 107)]
)


def read_text(text, **options):
    return read_ratings(text.encode(), "ratings.csv", **options)


def format_list(header, pattern):
    """Fields: user u, item i, rating r, row n, Unix time t, item mean m, day d, second rating x."""
    rows = [
        pattern.format(u=u, i=i, r=r, n=n, t=978300000 + 71 * n, m=i / 25, d=n % 7, x=n * n % 5 + 1)
        for n, (u, i, r) in enumerate(TRIPLES)
    ]
    return "\n".join([header, *rows]).strip()


def format_wide(corner="who", blank="", prefix="u", frame=FRAME):
    return frame.add_prefix(prefix, axis=0).to_csv(index_label=corner, na_rep=blank)


def get_triples(ratings):
    def parse_number(name):
        return int("".join(filter(str.isdigit, name))[-3:])

    return sorted(
        (parse_number(ratings.user_names[u]), parse_number(ratings.item_names[i]), value)
        for u, i, value in zip(ratings.users, ratings.items, ratings.values, strict=True)
    )


def get_error_key(text, **options):
    with pytest.raises(InputError) as raised:
        read_text(text, **options)
    assert raised.value.text("zh")
    return raised.value.key.removeprefix("ratings.")


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_ordinary_inputs_are_read_without_a_question(case):
    data, name = case["text"].encode(), case.get("file_name", "ratings.csv")
    for ratings in (read_ratings(data, name), ratings_from(read_table(data, name))):
        found = [*ratings.shape, len(ratings.values), ratings.values.mean()]
        assert found == list(case["expected"].values())


LISTS = [
    ("user,item,rating", "{u},{i},{r}"),
    ("userId,movieId,rating,timestamp", "{u},{i},{r}.0,{t}"),
    (",userId,movieId,rating,timestamp,title", "{n},{u},{i},{r}.0,{t},Film {i}"),
    ("", "{u}\t{i}\t{r}\t{t}"),
    ("", "{u} {i} {r}"),
    ("", "{u}::{i}::{r}::{t}"),
    ("UserID::MovieID::Rating", "{u}::{i}::{r}"),
    ("", "u{u},{i},{r}"),
    ("", "{u},f{i},{r}"),
    ("", "{n},{u},{i},{r}"),
    ("", "{u},{i},{t},{r}"),
    ("", "{u},{i},{r},2005-09-0{x}"),
    ("", "AXQ{u:03},B000000{i},{r}.0,{t}"),
    ("", "76561197960265{u:03},{i},{r}"),
    ("a,b,c", "u{u},f{i},{r}"),
    ("Rating;Film;User", "{r},0;f{i};u{u}"),
    ("item,user,rating", "{i},{u},{r}"),
    ("movie,who,stars", "{i},{u},{r}"),
    ("wer,was,wie", "{u},f{i},{r}"),
    ("punkte,wer,was", "{r},u{u},f{i}"),
    ("uporabnik,izdelek,ocena,cas", "{u},{i},{r},{t}"),
    ("用户,电影,评分", "u{u},f{i},{r}"),
    ("序号,学号,菜品,平均评分,评分,评价时间", "{n},{u},菜{i},{m},{r},2024年1月{x}日"),
    ('"User-ID";"ISBN";"Book-Rating"', '"{u}";"0345451{i}";"{r}"'),
    (
        "review_id,user_id,business_id,stars,useful,funny,text,date",
        'r{n}x,u{u},b{i},{r},{x},0,"Good, {n}",2018-07-0{x} 22:09:11',
    ),
    (
        "overall,verified,reviewTime,reviewerID,asin,reviewerName,vote,unixReviewTime",
        '{r}.0,True,"09 1{x}, 2009",A{u},B{i},Name {x},{x},{t}',
    ),
    (
        "rating,title,text,asin,parent_asin,user_id,timestamp,helpful_vote",
        "{r}.0,Nice {n},Text,B{i},P{i},U{u},{t}000,{x}",
    ),
    ("user_id,business_id,stars_x,stars_y", "u{u},b{i},{m},{r}"),
    ("user,item,imdb_rating,rating_count,my_rating", "{u},{i},{m},{i}0,{r}"),
    ("user_name,user_id,age,title,year,score", "n{u},{u},{u},f{i},2{i},{r}"),
    ("id,kunde,artikel,wert", "{n},{u},{i},{r}"),
    ("user,item,rating", "{u},{i},{r}/5"),
    ("user,title,sku_no,rating", "{u},Nice {n},p{i},{r}"),
    ("user,restaurant,dish,rating", "{u},r{x},d{i},{r}"),
    ("person,group,film,score", "p{u},g{x},f{i},{r}"),
]


@pytest.mark.parametrize(("header", "pattern"), LISTS)
def test_lists_give_the_same_ratings(header, pattern):
    assert get_triples(read_text(format_list(header, pattern))) == TRIPLES


WIDE_TABLES = {
    "blank": format_wide(),
    "NA": format_wide(blank="NA"),
    "99": format_wide(blank="99"),
    "-1": format_wide(blank="-1"),
    "user numbers": format_wide("user", prefix=""),
    "user numbers last": FRAME.assign(user=FRAME.index).to_csv(index=False),
    "shuffled": format_wide("kto", prefix="", frame=FRAME.sample(frac=1, random_state=0)),
    "unknown corner": format_wide("teilnehmer", prefix=""),
    "pivot": format_wide("userId", prefix="", frame=FRAME.rename(columns=lambda name: name[1:])),
    "labelled pivot": format_wide("user", frame=FRAME.rename(columns=lambda name: name[1:])),
    "transposed": FRAME.add_prefix("u", axis=0).T.to_csv(index_label="movie"),
    "attributes": format_wide(frame=FRAME.assign(alter=FRAME.index + 17, gender=1, city="Bonn")),
    "two labels": format_wide("name", frame=FRAME.assign(team="a")),
    "row mean": format_wide(frame=FRAME.assign(mean=FRAME.mean(axis=1).round(2))),
    "row count": FRAME.set_index(FRAME.count(axis=1)).to_csv(index_label="rated", na_rep="99"),
    "form": FRAME.assign(Timestamp="2024/01/05 10:00:00").to_csv(index=False),
}


@pytest.mark.parametrize("name", WIDE_TABLES)
def test_wide_tables_give_the_same_ratings(name):
    assert get_triples(read_text(WIDE_TABLES[name])) == TRIPLES


def test_a_jester_file_loses_its_counts_and_its_99s():
    rng = np.random.default_rng(0)
    jokes = np.where(rng.random((40, 100)) < 0.7, rng.uniform(-10, 10, (40, 100)).round(2), 99)
    text = pd.DataFrame(np.c_[(jokes != 99).sum(axis=1), jokes]).to_csv(index=False, header=False)
    for ratings in (read_text(text), ratings_from(read_table(text.encode(), "jester.csv"))):
        assert ratings.shape == (40, 100)
        assert ratings.values.tolist() == jokes[jokes != 99].tolist()
    assert read_text(text, ignored_columns=[], unrated_codes=99).shape == (40, 101)


@pytest.mark.parametrize(
    "header",
    ["tea,milk,juice", "Book,Song,Game", "The Score,Time Bandits,First Date,Up", "a,b,c,d,e,f"],
)
@pytest.mark.parametrize("row_count", [12, 40])
@pytest.mark.parametrize("corner", ["", "user"])
def test_a_full_wide_table_of_few_items_is_never_a_list(header, row_count, corner):
    names = header.split(",")
    frame = pd.DataFrame(np.random.default_rng(0).integers(1, 6, (row_count, len(names))))
    text = frame.to_csv(header=names, index=bool(corner), index_label=corner or None)
    try:
        assert read_text(text).shape == frame.shape
    except InputError as error:
        assert (error.key, row_count, corner) == ("ratings.which_layout", 12, "")  # noqa: PT017


@pytest.mark.parametrize("is_shuffled", [False, True])
def test_unnamed_keys_on_the_scale_of_the_ratings_are_found_by_their_pairs(is_shuffled):
    rows = [f"{u + 1},{i + 1},{(u * i) % 7 + 1},{978300000 + u + i}" for u, i in np.ndindex(8, 6)]
    if is_shuffled:
        random.Random(0).shuffle(rows)
    assert read_text("\n".join(rows)).shape == (8, 6)


def test_a_sparse_sample_whose_users_do_not_recur_is_a_list():
    rows = [f"A{n},B{n % 27},{n % 5 + 1}.0,{1259798400 + n}" for n in range(30)]
    assert read_text("\n".join(rows)).shape == (30, 27)


def test_zeros_for_unrated_are_a_question():
    assert get_error_key(format_wide(blank="0")) == "ambiguous_code"
    assert get_triples(read_text(format_wide(blank="0"), unrated_codes=0)) == TRIPLES
    assert len(read_text(format_wide(blank="0"), unrated_codes=()).values) == STARS.size
    implicit = format_list("user,item,rating", "{u},{i},{r}\n{u},9{i},0")
    assert get_error_key(implicit) == "ambiguous_code"
    assert get_triples(read_text(implicit, unrated_codes=0)) == TRIPLES


def test_an_unrated_code_does_not_apply_to_users_or_items():
    text = format_list("user,item,rating", "{u},{i},{r}") + "\n7,101,7\n8,101,not seen"
    assert get_triples(read_text(text, unrated_codes=[7, "Not seen"])) == TRIPLES


@pytest.mark.parametrize(
    ("header", "pattern", "key", "options"),
    [
        ("user,item,food,service", "{u},{i},{x},{r}", "rating", {"rating_column": "service"}),
        ("user,a,b,rating", "{u},day {d},f{i},{r}", "item", {"item_column": "b"}),
    ],
)
def test_two_possible_columns_are_a_question(header, pattern, key, options):
    text = format_list(header, pattern)
    assert get_error_key(text) == f"ambiguous_{key}"
    assert get_triples(read_text(text, **options)) == TRIPLES


def test_chosen_columns_outrank_names_and_order():
    text = format_list("user,item,rating,other", "{i},{u},{x},{r}")
    ratings = read_text(text, user_column="item", item_column="user", rating_column="other")
    assert (get_triples(ratings), ratings.columns) == (TRIPLES, ("item", "user", "other"))
    assert get_triples(read_text(format_list("", "{i},{u},{r}"), user_column="2")) == TRIPLES


def format_repeats(header, earlier, later):
    """Each rating at the time ``later``, then a wrong one at the time ``earlier``."""
    return format_list(header, f"{{u}},{{i}},{{r}},{later}\n{{u}},{{i}},0.5,{earlier}")


@pytest.mark.parametrize(
    ("header", "earlier", "later"),
    [
        ("user,item,rating,timestamp", "999999999", "1000000000"),
        ("user,item,rating,timestamp", "9", "10"),
        ("", "978300000", "978300071"),
        ("user,item,rating,zeitpunkt", "1600000000000", "1600000000001"),
        ("user,item,rating,date", "20231231", "20240101"),
        ("user,item,rating,when", "2024-1-9", "2024-1-10"),
        ("user,item,rating,created_at", "2024-01-05T12:00:00+02:00", "2024-01-05T11:00:00Z"),
        ("user,item,rating,date", "31.01.2024", "01.02.2024"),
        ("user,item,rating,date", "12/31/23", "1/2/24"),
        ("user,item,rating,date", "9 Mar 2024", "1 Apr 2024"),
        ("user,item,rating,Timestamp", "1/13/2024 11:00:00 AM", "1/13/2024 1:00:00 PM"),
        ("用户,电影,评分,时间", "2024年9月30日", "2024年10月1日"),
        ("用户,电影,评分,提交时间", "2024/9/3 上午11:00:00", "2024/9/3 下午1:00:00"),
        ("user,item,rating,date,time", "2024-01-05,9:30", "2024-01-05,10:15"),
        ("user,item,rating,release_date,date", "1999-01-01,2024-01-05", "1999-01-01,2024-01-06"),
    ],
)
def test_the_later_rating_wins(header, earlier, later):
    ratings = read_text(format_repeats(header, earlier, later))
    assert (get_triples(ratings), ratings.repeats) == (TRIPLES, len(TRIPLES))


def test_without_times_the_later_row_wins():
    text = format_repeats("user,item,rating,date", "2023-01-01", "2024-01-01")
    assert set(read_text(text, time_column=False).values) == {0.5}
    assert set(read_text(format_repeats("user,item,rating,note", "a", "b")).values) == {0.5}


def test_unclear_times_are_a_question():
    text = format_repeats("user,item,rating,date", "02/01/2024", "01/02/2024")
    assert get_error_key(text) == "ambiguous_date"
    assert get_triples(read_text(text, day_first=True)) == TRIPLES
    header = "user,item,rating,created,updated"
    text = format_repeats(header, "2024-02-01,2024-02-01", "2024-01-01,2024-03-01")
    assert get_error_key(text) == "ambiguous_time"
    assert get_triples(read_text(text, time_column="updated")) == TRIPLES
    text = format_repeats("user,item,rating,date", "last week", "2024-01-01")
    assert get_error_key(text) == "invalid_time"


def test_a_form_submitted_twice_counts_once():
    times = [datetime(2024, 1, 5) - timedelta(hours=hours) for hours in range(len(FRAME) + 1)]
    frame = pd.concat([FRAME, FRAME[:1].clip(upper=0.5)]).assign(Timestamp=times)
    assert get_triples(read_text(format_wide("Email Address", frame=frame))) == TRIPLES


@pytest.mark.parametrize(
    ("text", "options", "key"),
    [
        (format_list("user,item,rating", "{u},{i},{r}") + "\n,101,3", {}, "blank"),
        (format_list("user,item,rating", "{u}{i},7,{r}"), {}, "one_line"),
        (format_list("user,rating", "u{u},{r}"), {}, "one_line"),
        (format_list("a,b", "{u},{r}"), {"layout": "list"}, "not_a_list"),
        (format_list("a,b", "{r},{t}"), {}, "too_large"),
        (format_list("a,b,c", "u{u},{i},{r}"), {"rating_column": "a"}, "not_numeric"),
        (format_wide(), {"user_column": "who", "item_column": "who"}, "same_column"),
        (format_wide(), {"user_column": "name"}, "table.no_column"),
        (format_wide(), {"layout": "long"}, "table.option"),
        (format_wide(), {"unrated_codes": [1, 2, 3, 4, 5]}, "count"),
    ],
    ids=range(10),
)
def test_refusals_name_their_cause(text, options, key):
    assert get_error_key(text, **options) == key


def test_mangled_text_raises_nothing_but_input_error():
    rng = random.Random(0)
    texts = [*(format_list(*spec) for spec in LISTS), *WIDE_TABLES.values()]
    for _ in range(200):
        characters = list(rng.choice(texts)[: rng.choice([60, 200, 2000])])
        for _ in range(rng.randint(1, 4)):
            index = rng.randrange(len(characters) + 1)
            characters[index : index + rng.randint(0, 4)] = rng.choice(",\n 0-x")
        with contextlib.suppress(InputError):
            ratings = read_text("".join(characters))
            assert ratings.users.max() < ratings.shape[0]
            assert ratings.items.max() < ratings.shape[1]

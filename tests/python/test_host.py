"""The installed wheel's `Host`. `slow/wheel.test.ts` runs this."""

import asyncio
import gc
import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from inlay_widget import Host, Refusal, Trap, engine, static_dir

FORM = {"title": "Trip", "widget_code": "<h3>Plan</h3><button>More</button>"}
FAULT = {"code": "script-error", "message": "missing is not defined"}


def edit(outcome, old, new):
    return {"id": f"w{outcome.result_seq - 1}", "edits": [{"old": old, "new": new}]}


def test_a_call_has_a_receipt_with_its_report_and_a_later_fault_goes_once():
    host = Host()
    outcome = host.call("c1", "show_widget", json.dumps(FORM))
    assert (outcome.is_error, outcome.result_seq) == (False, 1)
    assert "id is w0" in outcome.text
    assert "missing is not defined" in host.receipt(outcome.result_seq, [FAULT])
    assert host.later_report(1, [FAULT]) is None
    assert "late" in host.later_report(1, [{**FAULT, "message": "late"}])
    assert host.receipt(99, []) is None
    assert (static_dir() / "libraries/chart.txt").exists()


def test_a_restored_conversation_has_its_data_and_repeats_no_value():
    host, values = Host(edits=True, data=True), [{"label": "名字", "value": "李小龙"}]
    call = {**FORM, "data": {"rows": "价格.csv"}}
    first = host.call_with_data("c1", "show_widget", call, lambda _: "品名;价格\n茶;3,5\n".encode("gb18030"))
    assert '"价格": number' in first.text
    note = host.values(first.result_seq, values)

    again = Host(edits=True, data=True)
    again.restore("c1", "show_widget", call, first.text, first.sources)
    again.restore_note(note)
    assert again.values(first.result_seq, values) is None
    second = again.call("c2", "edit_widget", edit(first, "Plan", "Route")).to_json()
    assert "Route" in second["args"]["widget_code"]
    assert (second["replaces"], second["sources"][0]["text"]) == (1, "品名;价格\n茶;3,5\n")


@pytest.mark.parametrize(
    ("read", "words"),
    [
        (lambda _: None, "could not be read"),
        (lambda name: {}[name], "could not be read"),
        (lambda _: 7, "neither text nor bytes"),
        (lambda _: b"x" * (17 << 20), "the limit is"),
        (lambda _: b"PK\x03\x04 broken", "could not be read"),
    ],
)
def test_data_that_cannot_be_read_refuses_the_call(read, words):
    outcome = Host(data=True).call_with_data("c", "show_widget", {**FORM, "data": {"rows": "a"}}, read)
    assert outcome.is_error and words in outcome.text


def test_hosts_with_one_id_share_the_limit_on_follow_ups():
    def follow_up(id):
        host = Host(id=id)
        return host.follow_up({"resultSeq": host.call("c", "show_widget", FORM).result_seq, "text": "Go"})

    for _ in range(4):
        assert "no user authorization" in follow_up("shared").text
    with pytest.raises(Refusal) as refused:
        follow_up("shared")
    assert refused.value.code == "rate-limited"
    assert follow_up("other").shown == {"text": "Go", "widget": "Trip"}


@pytest.mark.parametrize(
    ("action", "error", "words"),
    [
        (lambda host: Host(tool="draw"), ValueError, "draw.*show_widget"),
        (lambda host: Host(edits="yes"), TypeError, "`edits` must be a bool"),
        (lambda host: host.call_with_data("c", "show_widget", FORM, asyncio.sleep), TypeError, "not async"),
        (lambda host: host.tools("gemini"), ValueError, "gemini.*anthropic"),
        (lambda host: host.call(1, "show_widget", "{}"), TypeError, "`id` must be a str, not int"),
        (lambda host: host.call("c", "show_widget", b"{}"), TypeError, "`args`"),
        (lambda host: host.receipt("1", []), TypeError, "`result_seq`"),
        (lambda host: host.receipt(1, [{"code": "blank"}]), ValueError, "message"),
        (
            lambda host: host.receipt(1, [{"code": "blank", "message": 7}]),
            ValueError,
            r"findings\[0\]\.message",
        ),
        (lambda host: host.follow_up({"resultSeq": 1}), ValueError, "text"),
        (lambda host: host.follow_up({"resultSeq": 1, "text": 7}), ValueError, r"\.text: invalid type"),
    ],
)
def test_a_wrong_argument_is_named_and_changes_nothing(action, error, words):
    host = Host()
    with pytest.raises(error, match=words):
        action(host)
    assert host.call("c", "show_widget", FORM).result_seq == 1


def test_threads_share_a_host_and_make_their_own():
    shared = Host()

    def work(number):
        own = Host().call("c", "show_widget", {**FORM, "title": f"Trip {number}"})
        assert f'"Trip {number}"' in own.text
        return shared.call(f"c{number}", "show_widget", FORM).result_seq

    with ThreadPoolExecutor(8) as pool:
        assert len(set(pool.map(work, range(200)))) == 200


def test_a_trap_loses_only_its_own_call(monkeypatch):
    monkeypatch.setattr(engine, "MEMORY_BYTES", 16 << 20)
    host, other = Host(edits=True), Host()
    first = host.call("c1", "show_widget", FORM)
    with pytest.raises(Trap):
        host.call("c2", "show_widget", "x" * (32 << 20))
    assert host.call("c3", "edit_widget", edit(first, "Plan", "Route")).replaces == first.result_seq
    assert not other.call("c1", "show_widget", FORM).is_error


def test_a_conversation_that_is_dropped_leaves_no_instance():
    def count():
        return sum(isinstance(each, engine._Instance) for each in gc.get_objects())

    before = count()
    for _ in range(50):
        Host().call("c", "show_widget", FORM)
    assert count() <= before

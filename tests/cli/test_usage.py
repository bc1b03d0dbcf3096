import pytest


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("verify a --deal x", "'--deal' 应为整数，不小于 1。"),
        ("demo --seats 11", "'--seats' 应为整数，范围是 1 到 10。"),
        ("verify a --lang cn", "'--lang' 只能是以下之一：en、zh。"),
        ("verify a --receipt", "--receipt 后面缺少一个值。"),
        ("verify a --json=1", "--json 后面不能带值。"),
        ("verify a --reciept b", "没有 --reciept 这个选项。是不是想写 --receipt"),
        ("verfy", "没有 verfy 这个命令。"),
        ("inspect a {b}", "多写了 {b}。"),
    ],
)
def test_a_mistyped_command_is_explained_in_chinese(run, monkeypatch, line, cause):
    monkeypatch.setenv("LC_ALL", "zh_CN.UTF-8")
    result = run(*line.split())
    assert result.code == 2 and result.err.startswith(f"错误：{cause}")


def test_a_bad_number_is_explained_in_plain_words(run):
    assert "'--deal' takes a whole number, 1 or more." in run("verify", "a", "--deal", "x").err


def test_unreadable_typed_cards_name_the_option_once(run, match):
    result = run("verify", match / "0.json", "--receipt", match / "0.jsonl", "--seen", "1: zz")
    assert result.code == 2 and result.err.count("--seen") == 1

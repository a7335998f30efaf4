import assert from "node:assert/strict";
import { test } from "node:test";
import { holdsCardNumber, isCardNumber, marksSecret } from "../../web/widget/work/secret-text.ts";

test("a name marks a secret when it asks for one, and not when it only has the word", () => {
  const secrets = [
    "Password",
    "userPin",
    "api_key",
    "Client secret",
    "Secret (optional)",
    "CVV",
    "OpenAI key",
    "sk-...",
    "Card no.",
    "密码",
  ];
  const others = [
    "Secret Santa budget",
    "Password length",
    "Pin colour",
    "Access token lifetime",
    "PIN code (postal)",
    "Sort key",
    "Shipping",
    "Post code",
    "密码长度",
  ];
  assert.deepEqual([secrets.filter(marksSecret), others.filter(marksSecret)], [secrets, []]);
});

test("a card number is one that is written as cards are", () => {
  const whole = [
    "4242424242424242",
    " 4242 4242 4242 4242",
    "3782-822463-10005",
    "４２４２４２４２４２４２４２４２",
  ];
  const within = ["4242 4242 4242 4242 12/29 123", "2 4242-4242-4242-4242", "mine is 4242424242424242."];
  const others = [
    "4242 4242 4242 4243",
    "1798788229507",
    "9780306406156",
    "356938035643809",
    "0.4242424242424242",
    "",
  ];
  const all = [...whole, ...within, ...others];
  assert.deepEqual([all.filter(isCardNumber), all.filter(holdsCardNumber)], [whole, [...whole, ...within]]);
});

test("no list of three-digit numbers is taken for a card number", () => {
  for (let seed = 1; seed < 500; seed++) {
    const list = Array.from({ length: 10 }, (_, index) => 100 + ((seed * 7919 * (index + 3)) % 900));
    assert.equal(holdsCardNumber(list.join(" ")), false);
  }
});

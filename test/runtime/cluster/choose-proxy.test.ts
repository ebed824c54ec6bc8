// Nothing here opens a connection.
import { expect, test } from "vitest";
import { chooseProxy } from "../../../src/runtime/cluster/choose-proxy.js";

const PROXY = "http://127.0.0.1:1/";
const OTHER = "socks5://127.0.0.1:2";

const chosen = (server, env, proxyUrl) => chooseProxy(new URL(server), proxyUrl, env)?.href;

test.each([
  ["https://api.invalid", { HTTPS_PROXY: PROXY, https_proxy: OTHER }, PROXY],
  ["https://api.invalid", { HTTPS_PROXY: "", https_proxy: OTHER }, OTHER],
  ["https://api.invalid", { HTTPS_PROXY: "127.0.0.1:1" }, PROXY],
  ["https://api.invalid", { HTTP_PROXY: PROXY, ALL_PROXY: PROXY }, undefined],
  ["https://api.invalid", { HTTPS_PROXY: PROXY, no_proxy: "invalid" }, undefined],
  ["http://api.invalid", { HTTP_PROXY: PROXY, HTTPS_PROXY: OTHER }, PROXY],
  ["http://api.invalid", { HTTPS_PROXY: PROXY }, undefined],
  ["https://localhost:6443", { HTTPS_PROXY: PROXY }, undefined],
  ["https://127.8.9.10", { HTTPS_PROXY: PROXY }, undefined],
  ["https://[::1]:6443", { HTTPS_PROXY: PROXY }, undefined],
])("%s with %j goes through %s", (server, env, proxy) => {
  expect(chosen(server, env)).toBe(proxy);
});

test.each([
  [
    "api.corp.invalid",
    ["*", "corp.invalid", ".corp.invalid", "*.corp.invalid", "a, API.Corp.invalid ,b", "invalid:443"],
    ["", ",", "orp.invalid", ".api.corp.invalid", "corp.invalid:6443", "api.*", "a corp.invalid", "0.0.0.0/0"],
  ],
  [
    "192.0.2.7:6443",
    ["192.0.2.7", "192.0.2.7:6443", "192.0.2.0/24", "192.0.2.1/29"],
    ["192.0.2.7:443", "192.0.2.8/29", "192.0.2.0/33", "2.7", "2001:db8::/32"],
  ],
  [
    "[2001:db8::7]",
    ["2001:db8::7", "2001:DB8:0::7", "[2001:db8::7]:443", "2001:db8::/32"],
    ["2001:db8::8", "[2001:db8::7]:1", "2001:db9::/32"],
  ],
])("NO_PROXY is read for %s as Go reads it", (host, covering, others) => {
  const isDirect = (NO_PROXY) => chosen(`https://${host}`, { HTTPS_PROXY: PROXY, NO_PROXY }) === undefined;
  expect([...covering, ...others].filter(isDirect)).toEqual(covering);
});

test("proxy-url is used whatever the environment says, for loopback too", () => {
  expect(chosen("https://127.0.0.1", { HTTPS_PROXY: PROXY, NO_PROXY: "*" }, OTHER)).toBe(OTHER);
});

test("a malformed proxy is named and not quoted, if it would be used", () => {
  const env = { HTTPS_PROXY: "ftp://me:secret@127.0.0.1" };
  expect(() => chosen("https://api.invalid", env)).toThrow(/^HTTPS_PROXY is not an http:\/\/, [^@]*$/);
  expect(() => chosen("https://api.invalid", {}, "127.0.0.1:1")).toThrow("proxy-url is not an");
  expect(chosen("https://api.invalid", { ...env, NO_PROXY: "*" })).toBeUndefined();
});

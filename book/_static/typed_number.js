/**
 * The value of a typed number or calculation, such as 0,25 or 25% or 15 / (45 + 15).
 * The text is never run as code. Throws a SyntaxError whose message is for the reader.
 */
function typedNumber(typed) {
  const names = new Map([["pi", Math.PI], ["π", Math.PI], ["e", Math.E]]);
  const calls = new Map(Object.entries({
    sqrt: Math.sqrt, "√": Math.sqrt, exp: Math.exp, ln: Math.log, log: Math.log, abs: Math.abs,
  }));
  const unreadable = new SyntaxError(
    "That cannot be worked out. Type a number, or a calculation such as `0.3 / (0.3 + 0.2)`. " +
    "You may use `^`, `sqrt`, `ln`, `exp` and `pi`.",
  );
  let text = typed.split(/[=≈]/).pop().trim().toLowerCase().replace(/[−–]/g, "-");
  if (/^-?[1-9]\d{0,2},\d{3}$/.test(text)) {
    const ways = `\`${text.replace(",", ".")}\` or \`${text.replace(",", "")}\``;
    throw new SyntaxError(`\`${text}\` can be read in two ways. Type ${ways}.`);
  }
  if (/^-?[1-9]\d{0,2}([, _]\d{3})+$/.test(text)) text = text.replace(/[, _]/g, "");
  text = text.replace(/\b(np|math)\./g, "").replace(/(\d),(\d)/g, "$1.$2");
  text = text.replaceAll("**", "^").replace(/[×·]/g, "*").replaceAll("÷", "/");
  const tokens = text.match(/(\d+\.?\d*|\.\d+)(e[-+]?\d+)?|[a-z]+|\S/g) ?? [];
  if (tokens.length > 200) throw unreadable;
  const take = (...wanted) => wanted.includes(tokens[0]) && tokens.shift();

  function sum() {
    let value = product(), sign;
    while ((sign = take("+", "-"))) value += sign === "+" ? product() : -product();
    return value;
  }
  function product() {
    let value = signed(), sign;
    while ((sign = take("*", "/"))) value = sign === "*" ? value * signed() : value / signed();
    return value;
  }
  function signed() {
    const sign = take("+", "-");
    if (sign) return sign === "+" ? signed() : -signed();
    const base = atom() / (take("%") ? 100 : 1);
    return take("^") ? base ** signed() : base;
  }
  function atom() {
    const token = tokens.shift();
    if (calls.has(token)) return calls.get(token)(atom());
    if (token !== "(") return names.get(token) ?? Number(token);
    const value = sum();
    return take(")") ? value : NaN;
  }

  const value = sum();
  if (tokens.length || !Number.isFinite(value)) throw unreadable;
  return value;
}

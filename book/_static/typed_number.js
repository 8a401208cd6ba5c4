/**
 * The value of a typed number or calculation, such as 0,25 or 25% or 15 / (45 + 15).
 * The text is never run as code. Throws a SyntaxError whose message is for the reader.
 */
function typedNumber(typed) {
  const names = new Map([["pi", Math.PI], ["π", Math.PI], ["e", Math.E]]);
  const calls = new Map(Object.entries({
    sqrt: Math.sqrt, "√": Math.sqrt, exp: Math.exp, ln: Math.log, log: Math.log, abs: Math.abs,
    phi: normalCdf,
  }));
  const unreadable = new SyntaxError(
    "That cannot be worked out. Type a number, or a calculation such as `0.3 / (0.3 + 0.2)`. " +
    "You may use `^`, `sqrt`, `ln`, `exp`, `pi`, and `Phi(z)` for Φ.",
  );
  let text = typed.split(/[=≈]/).pop().replace(/Φ|(stats\.)?norm\.cdf/g, "phi").toLowerCase();
  text = text.replace(/[¼-¾⅐-⅞]/g, (part) => ` ${part.normalize("NFKD").replace("⁄", "/")}`);
  text = text.replace(/[−–]/g, "-").replace(/[£$€]/g, "").replace(/per ?cent/, "%").trim();
  text = text.replace(/(\d\.\d+)\.$/, "$1"); // the end of a sentence
  text = text.replace(/(\d) +(?!(e|pi|k|hundred|thousand|[mb]illion)s?$)[a-z]+$/, "$1"); // a unit
  text = text.replace(/^(-?)(\d+) +(\d+\/\d+)$/, "$1($2 + $3)"); // as in 1 3/7
  if (/^-?[1-9]\d{0,2},\d{3}$/.test(text)) {
    const ways = `\`${text.replace(",", ".")}\` or \`${text.replace(",", "")}\``;
    throw new SyntaxError(`\`${text}\` can be read in two ways. Type ${ways}.`);
  }
  if (/^-?[1-9]\d{0,2}([, _]\d{3})+$/.test(text)) text = text.replace(/[, _]/g, "");
  text = text.replace(/\b(np|math)\./g, "").replace(/(\d),(\d)/g, "$1.$2");
  text = text.replaceAll("**", "^").replaceAll("²", "^2").replaceAll("÷", "/");
  text = text.replace(/[×·]|x(?!p)/g, "*");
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

/** The area under the standard normal density to the left of z, to about 1e-15. */
function normalCdf(z) {
  if (Math.abs(z) > 8) return Number(z > 0);
  let sum = 0;
  for (let term = z, odd = 3; odd < 400; odd += 2) {
    sum += term;
    term *= z * z / odd;
  }
  return 0.5 + sum * Math.exp(-z * z / 2) / Math.sqrt(2 * Math.PI);
}

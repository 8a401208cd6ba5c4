/**
 * Judges {name: value} by a check from authoring/book/checks.py. Returns {right, message},
 * and the names that the message is `about` if it does not say.
 *
 * The check holds the tolerances and the messages. This file only chooses among them, as
 * bayeslab/workbook/exercise.py does, and tests/book/test_checks.py holds the two together.
 */
function judge(check, answer) {
  const [NONE, COARSE, ROUNDED, CLOSE] = [0, 1, 2, 3];
  const names = check.fields.map(({ name }) => name);
  const wrong = (message) => ({ right: false, message });

  function written(value) {
    if (typeof value === "boolean") return value ? "True" : "False";
    if (typeof value === "string") return `'${value}'`;
    if (Number.isSafeInteger(value)) return String(value);
    const [digits, power] = Number(value.toPrecision(6)).toExponential().split("e");
    if (power >= -4 && power < 6) return String(Number(value.toPrecision(6)));
    return `${digits}e${power[0]}${power.slice(1).padStart(2, "0")}`;
  }
  function echo(some) {
    return some.map((name) => `\`${name}\` is \`${written(answer[name])}\``).join("; ") + ".";
  }

  function rounding(value, target) {
    return target.roundings?.find(([number]) => Math.abs(value - number) <= 1e-12 * Math.abs(number));
  }
  function agreement(targets, exactly = false) {
    return Math.min(...Object.entries(targets).map(([name, target]) => {
      if (!target.roundings) return answer[name] === target.value ? CLOSE : NONE;
      const reach = exactly ? target.exactReach : target.reach;
      if (Math.abs(answer[name] - target.value) <= reach) return CLOSE;
      return exactly ? NONE : rounding(answer[name], target)?.[1] ?? NONE;
    }));
  }
  const own = (some) => Object.fromEntries(some.map((name) => [name, check.expected[name]]));

  function reason(name) {
    const { slips = [], probability } = check.fields[names.indexOf(name)], value = answer[name];
    const slip = slips.find(([centre, reach]) => Math.abs(value - centre) <= reach);
    if (slip) return slip[2];
    return probability && (value < 0 || value > 1) ? check.says.impossible : check.says.notIt;
  }
  function diagnosis(some) {
    const isRight = (name) => agreement(own([name])) >= ROUNDED;
    const on = (name) => isRight(name) ? `\`${name}\` is right.` : `${echo([name])} ${reason(name)}`;
    return some.map(on).join(" ");
  }

  // A single accepted number may be near only by luck.
  function doubt([name]) {
    if (check.kind !== "value" || agreement(check.expected, true)) return null;
    const isRound = rounding(answer[name], check.expected[name])?.[2];
    if (isRound) return wrong(check.says.moreDigits);
    const same = check.mistakes.find((mistake) => agreement(mistake.answer, true));
    return same && wrong(same.message);
  }

  function byTargets() {
    const right = agreement(check.expected);
    const fits = check.mistakes.map((mistake) => agreement(mistake.answer, right === COARSE));
    const nearest = Math.max(NONE, ...fits);
    if (right === CLOSE || (right === ROUNDED && nearest < right)) {
      return doubt(names) ?? { right: true, message: `${echo(names)} ${check.praise}`.trim() };
    }
    if (nearest > right && nearest >= ROUNDED) {
      return wrong(check.mistakes[fits.indexOf(nearest)].message);
    }
    const coarse = names.filter((name) => agreement(own([name])) === COARSE);
    if (right) return { ...wrong(check.says.moreDigits), about: coarse };
    if (check.kind !== "claim") return wrong(diagnosis(names));
    const evidence = names.slice(0, -1);
    const said = agreement(own(evidence)) ? check.says.moreDigits : diagnosis(evidence);
    return wrong(`${said} ${check.says.verdictWaits}`);
  }

  function byStretches() {
    const value = answer[names[0]];
    const stretch = check.stretches.findLast(({ from }) => from <= value) ?? check.stretches[0];
    const gap = ([probe]) => Math.abs(probe - value);
    const [nearest] = [...stretch.probes].sort((a, b) => gap(a) - gap(b));
    const [probe, message] = nearest ?? [value, stretch.message];
    const aside = ` Here is what the check says of \`${written(probe)}\`, which is near.`;
    return { right: stretch.right, message: echo(names) + (probe === value ? "" : aside) + message };
  }

  return check.kind === "example" ? byStretches() : byTargets();
}

// The form under an exercise that is answered by numbers or a choice.

fillPlaces("check", (place, check) => {
  const form = element("form", { noValidate: true });
  const verdict = element("div", { className: "said", role: "status" });

  function row({ name, options }) {
    const isLone = options && check.fields.length === 1;
    const title = isLone ? "" : element("code", {}, name);
    if (!options) {
      const asTyped = { autocomplete: "off", autocapitalize: "off", spellcheck: false };
      return element("label", { className: "number" }, title, element("input", { name, ...asTyped }));
    }
    const buttons = options.map((option, value) => {
      const text = { true: "True", false: "False" }[option] ?? option;
      return element("label", {}, element("input", { type: "radio", name, value }), text);
    });
    const group = { className: "options", role: "radiogroup", ariaLabel: name };
    return element("div", group, title, ...buttons);
  }

  function read({ name, options, whole }) {
    const typed = form.elements[name].value.trim();
    if (!typed) throw new SyntaxError(`${options ? "Choose" : "Type"} an answer.`);
    if (options) return options[typed];
    const value = typedNumber(typed);
    if (whole && !Number.isInteger(value)) throw new SyntaxError("Give a whole number.");
    return value;
  }

  function say(status, heading, message, about = []) {
    const which = check.fields.length > 1 && about.length ? `\`${about.join("`, `")}\`: ` : "";
    const parts = (which + message).split("`")
      .map((part, i) => i % 2 ? element("code", {}, part) : part);
    verdict.dataset.status = status;
    verdict.replaceChildren(element("strong", {}, heading), " ", ...parts);
  }

  form.onsubmit = (event) => {
    event.preventDefault();
    const answer = {};
    for (const field of check.fields) {
      try {
        answer[field.name] = read(field);
      } catch (error) {
        if (!(error instanceof SyntaxError)) throw error;
        return say("unread", "Not checked.", error.message, [field.name]);
      }
    }
    const { right, message, about } = judge(check, answer);
    say(right ? "right" : "wrong", check.headings[Number(right)], message, about);
  };
  form.oninput = () => verdict.replaceChildren(); // a verdict stands only beside its own answer
  form.append(...check.fields.map(row), element("button", {}, "Check"));
  place.append(form, verdict);
});

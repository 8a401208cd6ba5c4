// The server makes every page. This script fetches them in order, and gives them keys.
"use strict";

const $ = (selector) => document.querySelector(selector);
const edited = (field) => field.value !== field.defaultValue;
const fields = (root) => [...root.querySelectorAll("input[id], textarea[id]")];
let queue = Promise.resolve();
let waiting = 0;
let heldKeys = 0;
let refusals = 0;
let released = Promise.resolve();

// Steps run one at a time. After a refusal, those that were waiting are dropped.
function inTurn(step, afterwards) {
  const then = refusals;
  waiting += 1;
  document.body.dataset.busy = "";
  queue = queue
    .then(() => then === refusals && step())
    .catch(() => refuse("The server does not answer, so that was not saved. Run bayeslab mark again, and open the new address that it prints."))
    .finally(afterwards)
    .finally(() => { if (--waiting === 0) delete document.body.dataset.busy; });
}

function refuse(reason) {
  refusals += 1;
  $("#refusal").textContent = reason;
}

// On the same answer, what is being typed, the open folds and the focus all stay.
async function show(response, { sent = [], remember = true } = {}) {
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  await released; // or the click that is under way would be lost
  const [before, after] = [$("#page"), page.querySelector("#page")];
  if (!after) return refuse(page.body.textContent);
  const same = before.dataset.subject === after.dataset.subject;
  const focused = document.activeElement.id;
  const typing = fields(before).filter((field) => edited(field) && !sent.includes(field.id));
  const folds = [...before.querySelectorAll("details[id]")];
  before.dataset.leaving = "";
  before.replaceWith(after);
  for (const fold of folds) document.getElementById(fold.id)?.toggleAttribute("open", fold.open);
  if (same) {
    for (const field of typing) Object.assign(document.getElementById(field.id) ?? {}, { value: field.value });
    if (focused && !sent.includes(focused)) document.getElementById(focused)?.focus();
  } else {
    scrollTo(0, 0);
  }
  document.title = page.title;
  $("#refusal").textContent = "";
  if (remember && response.url !== location.href) history.pushState(null, "", response.url);
}

const visit = async (address, options) => show(await fetch(address), options);

// The form is read now. It is sent with the latest state, since an earlier step may change that.
function sending(form, button) {
  const body = new URLSearchParams(new FormData(form, button));
  const [address, subject] = [form.getAttribute("action"), $("#page").dataset.subject];
  const sent = fields(form).map((field) => field.id);
  return async () => {
    if (subject === $("#page").dataset.subject && body.has("state")) body.set("state", $("#page").dataset.state);
    const response = await fetch(address, { method: "POST", body });
    if (response.ok || response.redirected) return show(response, { sent });
    const reason = await response.text();
    if (response.status === 409) await visit(location.href);
    refuse(reason);
  };
}

document.addEventListener("submit", (event) => {
  event.preventDefault();
  inTurn(sending(event.target, event.submitter));
  event.target.dataset.sent = "";
});

document.addEventListener("input", (event) => delete event.target.form?.dataset.sent);

// A mark or comment is saved as soon as the marker leaves it.
document.addEventListener("focusout", (event) => {
  const form = event.target.closest("form[data-autosave]:not([data-sent])");
  const left = form && !form.contains(event.relatedTarget) && document.hasFocus();
  if (left && !form.closest("[data-leaving]") && fields(form).some(edited)) inTurn(sending(form));
});

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href]:not([target])");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  inTurn(() => visit(link.href));
});

document.addEventListener("pointerdown", () => {
  released = new Promise((resolve) => {
    addEventListener("pointerup", () => setTimeout(resolve), { once: true });
    setTimeout(resolve, 500);
  });
});

// Keys that arrive while a step is under way wait their turn, so a quick "j 1" marks the next
// answer, and the letters after a quick "c" go into its comment.
document.addEventListener("keydown", (event) => {
  const { key, shiftKey } = event;
  if (event.isComposing || event.ctrlKey || event.metaKey || event.altKey) return;
  const special = key === "Escape" || (key === "Enter" && !shiftKey);
  if (typingIn() && !heldKeys) {
    if (!special) return;
  } else if (!control(key) && !(waiting && (key.length === 1 || special || key === "Tab"))) {
    return;
  }
  event.preventDefault();
  if (event.repeat && waiting) return;
  heldKeys += 1;
  inTurn(() => press(key), () => { heldKeys -= 1; });
});

const typingIn = () => document.activeElement.closest("input, textarea");
const control = (key) => $(`[data-keys~="${CSS.escape(key.length === 1 ? key.toLowerCase() : key)}"]`);

function press(key) {
  const field = typingIn();
  if (field) return type(field, key);
  const found = control(key);
  if (found?.matches("a")) return visit(found.href);
  if (found?.matches("button")) return sending(found.form, found)();
  found?.focus();
  if (found?.matches("input")) found.select();
  else if (found) found.selectionStart = found.value.length;
}

function type(field, key) {
  if (key === "Enter") {
    const step = sending(field.form, field.form.querySelector("button"));
    leave(field);
    return step();
  }
  if (key === "Escape") {
    field.form.reset();
    leave(field);
  } else if (key === "Tab") {
    const all = fields(field.form);
    all[all.indexOf(field) + 1]?.focus();
  } else if (key.length === 1) {
    field.setRangeText(key, field.selectionStart, field.selectionEnd, "end");
  }
}

function leave(field) {
  field.form.dataset.sent = "";
  field.blur();
}

addEventListener("popstate", () => inTurn(() => visit(location.href, { remember: false })));
addEventListener("beforeunload", (event) => {
  if (waiting || fields($("#page")).some(edited)) event.preventDefault();
});

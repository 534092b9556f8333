// Search as you type, and a few keys. Every page works without this.

const PAUSE_MS = 120;
const form = document.querySelector(".finder");
const field = form?.elements.q;
let pause, underWay;

async function showResults() {
  underWay?.abort();
  const { signal } = (underWay = new AbortController());
  const filled = [...new FormData(form)].filter(([, value]) => value);
  const address = new URL(form.action);
  address.search = new URLSearchParams(filled);
  let page;
  try {
    const response = await fetch(address, { signal });
    page = new DOMParser().parseFromString(await response.text(), "text/html");
  } catch {
    if (!signal.aborted) show(unreachable());
    return;
  }
  const results = page.getElementById("results");
  // The sign-in form, or word that the index is being built.
  if (!results) return location.assign(address);
  show(results);
  document.querySelector(".side").replaceWith(page.querySelector(".side") ?? document.querySelector(".side"));
  document.title = page.title;
  history.replaceState(null, "", address);
}

function show(results) {
  document.getElementById("results").replaceWith(results);
  const said = [results, ...results.querySelectorAll("[data-announce]")].map((part) => part.dataset.announce);
  document.getElementById("announcement").textContent = said.filter(Boolean).join(". ");
}

function unreachable() {
  const notice = document.createElement("p");
  Object.assign(notice, { id: "results", className: "notice bad" });
  notice.textContent = notice.dataset.announce = "The server does not answer. Type again to retry.";
  return notice;
}

function moveAmongResults(event) {
  const stops = [field, ...document.querySelectorAll("#results :is(.linked :is(h3, .card-title) > a, .tile)")];
  const position = stops.indexOf(document.activeElement);
  const next = position >= 0 && stops[position + (event.key === "ArrowDown" ? 1 : -1)];
  if (next) {
    event.preventDefault();
    next.focus();
  }
}

field?.addEventListener("input", () => {
  clearTimeout(pause);
  pause = setTimeout(showResults, PAUSE_MS);
});

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  const menu = document.querySelector(".switcher[open]");
  if (event.key === "Escape" && menu) {
    menu.open = false;
    menu.querySelector("summary").focus();
  } else if (event.key === "/" && !event.target.matches("input")) {
    event.preventDefault();
    if (!field) return document.querySelector("a.brand")?.click();
    field.focus();
    field.select();
  } else if (event.key === "ArrowDown" || event.key === "ArrowUp") {
    moveAmongResults(event);
  }
});

document.addEventListener("click", (event) => {
  if (!event.target.closest(".switcher")) document.querySelector(".switcher[open]")?.removeAttribute("open");
});

const search = document.getElementById("search");
const cards = [...document.querySelectorAll(".card")];
const chips = [...document.querySelectorAll(".tools button")];
const textOf = (card, selector) => [...card.querySelectorAll(selector)].map((part) => part.textContent);

function filter() {
  const words = search.value.toLowerCase().split(/\s+/);
  const kind = chips.find((chip) => chip.ariaPressed === "true")?.value;
  for (const card of cards) {
    const text = textOf(card, "h3, .type, .flag b, .shares span:first-child").join("\n").toLowerCase();
    card.hidden = !words.every((word) => text.includes(word)) || (kind && !textOf(card, ".flag b").includes(kind));
  }
  document.getElementById("none").hidden = cards.some((card) => !card.hidden);
}

search.addEventListener("input", filter);
for (const chip of chips) {
  chip.addEventListener("click", () => {
    chips.forEach((other) => (other.ariaPressed = other === chip && other.ariaPressed !== "true"));
    filter();
  });
}

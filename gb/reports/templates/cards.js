// Finds a member's card by any part of their name.
for (const search of document.querySelectorAll(".find")) {
  const section = search.parentElement;
  const [cards, rest] = [[...section.querySelectorAll(".member")], section.querySelector(".rest")];
  const simple = (text) => text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").toLowerCase().trim();
  search.hidden = false;
  search.oninput = () => {
    const typed = simple(search.value);
    const having = (text) => cards.filter((card) => simple(card.querySelector(".name").textContent).includes(text));
    // An imported member's card may have only their first name.
    const found = having(having(typed).length ? typed : typed.split(" ")[0]);
    for (const card of cards) {
      card.hidden = !found.includes(card);
      card.open = !card.hidden && found.length === 1;
    }
    if (rest) rest.open = rest.firstElementChild.hidden = Boolean(typed);
    section.querySelector(".nobody").hidden = found.length > 0;
  };
}

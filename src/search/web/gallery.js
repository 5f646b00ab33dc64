// Shows the chosen tile of a search's gallery, with its details.
const tiles = document.querySelectorAll(".tile");

function choose(chosen) {
    for (const tile of tiles) tile.setAttribute("aria-pressed", tile === chosen);
    const details = chosen.querySelector("template").content.cloneNode(true);
    document.getElementById("chosen").replaceChildren(chosen.querySelector("img").cloneNode(), details);
}

for (const tile of tiles) tile.addEventListener("click", () => choose(tile));
choose(document.getElementById("rank-1"));

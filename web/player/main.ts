/** The page of a static site with no server. `truetick/bundle/site.py` writes its HTML. */

import { createPlayer } from "./player.ts";

const page = document.body.appendChild(document.createElement("main"));
page.style.height = "100%";
createPlayer(page, JSON.parse(document.getElementById("game")!.textContent));

/** The page of a static site with no server. `truetick/bundle/site.py` writes its HTML. */

import { createPlayer } from "./player.ts";

createPlayer(document.body, JSON.parse(document.getElementById("game")!.textContent));

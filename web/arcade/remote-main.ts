/** The page of a static site or an app that has a server. `truetick/bundle/site.py` writes it. */

import { mountRemote } from "./remote.tsx";

const root = document.body.appendChild(document.createElement("div"));
mountRemote(root, JSON.parse(document.getElementById("game")!.textContent));

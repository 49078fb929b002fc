// A round's clock counts down.
import { one } from "../shared/dom.js";

one("#clock").dataset.countsDown = "";

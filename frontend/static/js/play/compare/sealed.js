/** Compare, while the deal is sealed: the charts alone. */

import { drawProgress } from "./progress.js";

drawProgress();

/** Starts the service worker, and keeps this device's push subscription in step with the server. */

import { report } from "./shell/api.js";
import { renewPush } from "./shell/push.js";
import { startServiceWorker } from "./shell/service-worker.js";

startServiceWorker();
renewPush().catch((error) => report(error, () => {}));

import { type AnyRouter, useRouterState } from "@tanstack/react-router";
import { type ReactNode, useEffect, useSyncExternalStore } from "react";
import { appUpdates } from "../../device/app-updates";
import { Button } from "../../ui/button";
import styles from "./update-banner.module.css";

const CODING_ROUTE = /\/(lesson\/|pass\/|dot-task$)/;
const MESSAGES = {
  held: "A new version of Cuebook is waiting until coding ends in every tab.",
  ready: "A new version of Cuebook is ready. Your studies stay as they are.",
  installed: "Cuebook was updated in another tab.",
};

/** Offers a new version, never over a coding screen. No page reloads unless its own user does something. */
export function UpdateBanner({ router }: { router: AnyRouter }): ReactNode {
  const { stage } = useSyncExternalStore(appUpdates.subscribe, () => appUpdates.state);
  const isCoding = useRouterState({ router, select: ({ location }) => CODING_ROUTE.test(location.pathname) });
  useEffect(() => {
    if (stage !== "installed") return undefined;
    // The next screen's old files may be gone, and leaving this one loses nothing that a reload would.
    return router.subscribe("onBeforeNavigate", () => {
      router.history.flush();
      location.reload();
    });
  }, [stage, router]);

  if (stage === "none" || isCoding) return null;
  return (
    <aside aria-label="Update" className={styles.banner}>
      <p role="status">{MESSAGES[stage]}</p>
      {stage === "ready" && <Button onPress={() => void appUpdates.install()}>Update now</Button>}
      {stage === "installed" && <Button onPress={() => location.reload()}>Reload</Button>}
    </aside>
  );
}

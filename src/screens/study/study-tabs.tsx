import { Link, Outlet } from "@tanstack/react-router";
import { UserRound } from "lucide-react";
import { createContext, lazy, type ReactNode, Suspense, use } from "react";
import { Button } from "../../ui/button";
import { Page } from "../../ui/layout";
import { Loading } from "../../ui/loading";
import { AppBar } from "../common/app-bar";
import { isGuideShown } from "../common/guide-state";
import { useSession } from "../common/session";
import { SyncStatus } from "../common/sync/sync-status";
import { Upkeep } from "./upkeep";
import styles from "./study-tabs.module.css";

const DemoGuide = lazy(async () => ({ default: (await import("./demo-guide")).DemoGuide }));

export const SwitchCoderContext = createContext<(() => void) | undefined>(undefined);

const TABS = [
  { title: "Set up", to: "/study/$studyId/setup" },
  { title: "Code", to: "/study/$studyId/code" },
  { title: "Agreement", to: "/study/$studyId/agreement" },
  { title: "Analyse", to: "/study/$studyId/analyse" },
  { title: "Models", to: "/study/$studyId/models" },
  { title: "Data", to: "/study/$studyId/data" },
] as const;

export function StudyTabs(): ReactNode {
  const { study, coder } = useSession();
  const switchCoder = use(SwitchCoderContext);
  const coderButton = (
    <Button variant="quiet" aria-label={`${coder.name}: switch coder`} onPress={switchCoder}>
      <UserRound aria-hidden /> <span>{coder.name}</span>
    </Button>
  );
  return (
    <>
      <AppBar
        study={study}
        actions={
          <>
            <SyncStatus isLink />
            {coderButton}
          </>
        }
      >
        <nav aria-label="Study" className={styles.tabs}>
          {TABS.map(({ title, to }) => (
            <Link key={to} to={to} params={{ studyId: study.id }}>
              {title}
            </Link>
          ))}
        </nav>
      </AppBar>
      {isGuideShown(study.id) && <DemoGuide />}
      <Page>
        <Suspense>
          <Upkeep />
        </Suspense>
        <Loading>
          <Outlet />
        </Loading>
      </Page>
    </>
  );
}

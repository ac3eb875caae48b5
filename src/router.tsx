import {
  createHashHistory,
  createRootRoute,
  createRoute,
  createRouter,
  lazyRouteComponent,
  Outlet,
  redirect,
} from "@tanstack/react-router";
import { DeadEnd } from "./screens/common/dead-end";
import { Home } from "./screens/home/home";
import { byKind } from "./screens/study/by-kind";
import { StudyGate } from "./screens/study/study-gate";
import { StudyTabs } from "./screens/study/study-tabs";
import { Loading } from "./ui/loading";
import { Notice } from "./ui/notice";

const root = createRootRoute({
  component: () => (
    <Loading>
      <Outlet />
    </Loading>
  ),
  validateSearch: (search): { section?: string; lesson?: string; model?: string } => ({
    ...(typeof search.section === "string" && { section: search.section }),
    ...(typeof search.model === "string" && { model: search.model }),
    ...(typeof search.lesson === "string" && { lesson: search.lesson }),
  }),
});
const underRoot = { getParentRoute: () => root };

const study = createRoute({ ...underRoot, path: "study/$studyId", component: StudyGate });
const underStudy = { getParentRoute: () => study };

const tabs = createRoute({ ...underStudy, id: "tabs", component: StudyTabs });
const underTabs = { getParentRoute: () => tabs };

const routeTree = root.addChildren([
  createRoute({ ...underRoot, path: "/", component: Home }),
  createRoute({
    ...underRoot,
    path: "demo/classroom",
    component: lazyRouteComponent(() => import("./screens/classroom-demo/classroom-demo"), "ClassroomDemo"),
  }),
  createRoute({
    ...underRoot,
    path: "demo/video",
    component: lazyRouteComponent(() => import("./screens/video-demo/video-demo"), "VideoDemo"),
  }),
  createRoute({
    ...underRoot,
    path: "join",
    validateSearch: ({ server }): { server?: string } => (typeof server === "string" ? { server } : {}),
    component: lazyRouteComponent(() => import("./screens/sync/join"), "Join"),
  }),
  study.addChildren([
    createRoute({
      ...underStudy,
      path: "/",
      beforeLoad: ({ params }) => redirect({ to: "/study/$studyId/code", params }),
    }),
    createRoute({
      ...underStudy,
      path: "lesson/$lessonId",
      component: byKind({ classroom: async () => (await import("./screens/observing/observing")).Observing }),
    }),
    createRoute({
      ...underStudy,
      path: "pass/$pass/$trialId",
      component: byKind({
        video: async () => (await import("./screens/video-coding/video-coding")).VideoCoding,
      }),
    }),
    createRoute({
      ...underStudy,
      path: "dot-task",
      component: byKind({ video: async () => (await import("./screens/dot-task/dot-task")).DotTask }),
    }),
    tabs.addChildren([
      createRoute({
        ...underTabs,
        path: "setup",
        component: byKind({
          classroom: async () => (await import("./screens/classroom-setup/classroom-setup")).ClassroomSetup,
          video: async () => (await import("./screens/video-setup/video-setup")).VideoSetup,
        }),
      }),
      createRoute({
        ...underTabs,
        path: "code",
        component: byKind({
          classroom: async () => (await import("./screens/lessons/lessons")).Lessons,
          video: async () => (await import("./screens/queue/queue")).Queue,
        }),
      }),
      createRoute({
        ...underTabs,
        path: "agreement",
        component: lazyRouteComponent(() => import("./screens/agreement/agreement"), "Agreement"),
      }),
      createRoute({
        ...underTabs,
        path: "analyse",
        component: lazyRouteComponent(() => import("./screens/analyse/analyse"), "Analyse"),
      }),
      createRoute({
        ...underTabs,
        path: "models",
        component: byKind({
          classroom: async () => (await import("./screens/detectors/detectors")).Detectors,
          video: async () => (await import("./screens/models/models")).Models,
        }),
      }),
      createRoute({
        ...underTabs,
        path: "data",
        component: lazyRouteComponent(() => import("./screens/data/data"), "Data"),
      }),
    ]),
  ]),
]);

export const router = createRouter({
  routeTree,
  // Routes live after the #, so a static host needs no rewrite rule and never learns a study's id.
  history: createHashHistory(),
  defaultNotFoundComponent: () => <DeadEnd title="There is no such page">Check the address.</DeadEnd>,
  notFoundMode: "root",
  defaultErrorComponent: ({ error }) => (
    <Notice tone="error">
      This page could not be shown: {error instanceof Error ? error.message : String(error)} Reload to try
      again. What you have saved is not affected.
    </Notice>
  ),
});

declare module "@tanstack/react-router" {
  interface Register {
    router: typeof router;
  }
}

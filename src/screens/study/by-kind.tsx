import { type ComponentType, createElement, type FunctionComponent, lazy } from "react";
import type { Study } from "../../study/records/study";
import { EmptyState } from "../../ui/layout";
import { useSession } from "../common/session";

type Loaders = Partial<Record<Study["kind"], () => Promise<ComponentType>>>;

/** A route's component that loads only the screen for the open study's kind. */
export function byKind(loaders: Loaders): FunctionComponent {
  const screens = new Map(
    Object.entries(loaders).map(([kind, load]) => [kind, lazy(async () => ({ default: await load() }))]),
  );
  return function ScreenForKind() {
    const { kind } = useSession().study;
    const screen = screens.get(kind);
    if (screen) return createElement(screen);
    return (
      <EmptyState title="Not part of this study">This page belongs to another kind of study.</EmptyState>
    );
  };
}

import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Button } from "../../ui/button";
import { Card, Row } from "../../ui/layout";
import { Notice } from "../../ui/notice";
import { Progress } from "../../ui/progress";

export function StorageCard(): ReactNode {
  const { data, refetch } = useQuery({
    queryKey: ["storage"],
    queryFn: async () => ({
      ...(await navigator.storage.estimate()),
      isPersistent: await navigator.storage.persisted(),
    }),
    gcTime: 0,
  });
  const { usage = 0, quota = 1, isPersistent } = data ?? {};
  const size = (bytes: number): string =>
    bytes < 1e9 ? `${(bytes / 1e6).toFixed(1)} MB` : `${(bytes / 1e9).toFixed(1)} GB`;
  return (
    <Card title="Storage" description="What all of Cuebook's studies take up in this browser.">
      {data && (
        <Row>
          <Progress label="In use" share={usage / quota} detail={`${size(usage)} of ${size(quota)}`} />
        </Row>
      )}
      {isPersistent === true && (
        <Notice tone="success">Persistent: the browser will not clear it to make room.</Notice>
      )}
      {isPersistent === false && (
        <>
          <Notice tone="warning">
            Not persistent: the browser may clear it when the disk runs low. Browsers agree more readily once
            Cuebook is installed as an app.
          </Notice>
          <Row>
            <Button onPress={() => void navigator.storage.persist().then(() => refetch())}>
              Ask the browser to keep it
            </Button>
          </Row>
        </>
      )}
    </Card>
  );
}

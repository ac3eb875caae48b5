import { useNavigate, useSearch } from "@tanstack/react-router";
import { proxy } from "comlink";
import type { ReactNode } from "react";
import { refreshed } from "../../store/query-client";
import { Card, Columns, Muted, Page, Stack } from "../../ui/layout";
import { AppBar } from "../common/app-bar";
import { ScanQr } from "../common/exchange/qr-exchange";
import { forgetCoder } from "../common/picked-coder";
import { keepLogin } from "../common/sync/sync-login";
import { inSyncWorker } from "../common/sync/sync-run";
import { LoginForm } from "./login-form";

/** Brings a study from a lab's server to a device that does not have it. */
export function Join(): ReactNode {
  const { server } = useSearch({ from: "/join" });
  return (
    <>
      <AppBar />
      <Page>
        <Stack gap={1}>
          <h1>Join a synced study</h1>
          <Muted>The study is copied to this device, so you can work without a connection.</Muted>
        </Stack>
        <JoinCards key={server} server={server} />
      </Page>
    </>
  );
}

function JoinCards({ server }: { server?: string }): ReactNode {
  const navigate = useNavigate();
  return (
    <Columns>
      <Card title="Log in" description="Use your own login, from whoever runs your lab's server.">
        <LoginForm
          action="Join"
          working="Receiving the study"
          address={server}
          onSubmit={async (login, where, { signal, onProgress }) => {
            const study = await inSyncWorker((api) => api.join(login, proxy(onProgress)), signal);
            await keepLogin({ login, study, coder: null }, where);
            await refreshed();
            forgetCoder();
            await navigate({ to: "/study/$studyId/code", params: { studyId: study } });
          }}
        />
      </Card>
      <Card
        title="Or scan the address"
        description="On a device that has the study, open Data, then Sync. Its QR code holds the address and nothing else."
      >
        <ScanQr />
      </Card>
    </Columns>
  );
}

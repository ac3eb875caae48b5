import { Copy } from "lucide-react";
import { encodeQR } from "qr";
import { type ReactNode, useState } from "react";
import { syncServerKind } from "../../study/records/sync-server";
import { joinLink } from "../../sync/address";
import { Button } from "../../ui/button";
import { Dialog } from "../../ui/dialog";
import { TextField } from "../../ui/fields";
import { Form } from "../../ui/form";
import { Card, Columns, Row } from "../../ui/layout";
import { ErrorNotice } from "../../ui/notice";
import { useTask } from "../../ui/task";
import { counted } from "../../ui/wording";
import { useRecord, useSession } from "../common/session";
import { forgetLogin, keepLogin, useLogin } from "../common/sync/sync-login";
import { inSyncWorker, useSyncStatus } from "../common/sync/sync-run";
import { LoginForm } from "./login-form";
import { StatusDetail } from "./status-detail";
import styles from "./sync.module.css";

export function SyncSection(): ReactNode {
  const url = useRecord(syncServerKind)?.body.url;
  if (url) return <Connected url={url} />;
  return (
    <Columns>
      <Card
        title="Sync with your lab's server"
        description="Every device then gets everyone's work as it is coded. Coding never waits for the network."
      >
        <ConnectForm />
      </Card>
      <Card title="Before you connect">
        <ul className={styles.facts}>
          <li>
            Your lab needs an Apache CouchDB server. Its admin prepares a database and the logins with{" "}
            <code>cuebook sync-setup</code>.
          </li>
          <li>A lead connects first. Everyone else can then join from the list of studies.</li>
          <li>The server gets study codes, labels, notes, transcripts and models, with their history.</li>
          <li>Participants' names, logins, file names and video are never sent.</li>
          <li>Without a server, exchange bundles instead. The two can be mixed.</li>
        </ul>
      </Card>
    </Columns>
  );
}

function ConnectForm({ url }: { url?: string }): ReactNode {
  const { study, coder } = useSession();
  return (
    <LoginForm
      action={url ? "Log in" : "Connect"}
      working="Connecting"
      address={url}
      isAddressFixed={Boolean(url)}
      onSubmit={async (login, where, { signal }) => {
        await inSyncWorker((api) => api.check(study.id, login), signal);
        // From here on it is not to be cancelled: this form closes as soon as the study has a server.
        await keepLogin({ login, study: study.id, coder: coder.id }, where);
        if (!url) await inSyncWorker((api) => api.link(study.id, login.url));
      }}
    />
  );
}

function Connected({ url }: { url: string }): ReactNode {
  const { study } = useSession();
  const login = useLogin(url);
  const status = useSyncStatus();
  const [isStopping, setStopping] = useState(false);
  const logOut = useTask(() => forgetLogin(study.id));
  const isLoggedOut = status.activity.kind === "logged-out";
  const link = joinLink(location.href, url);
  const copy = useTask(() => navigator.clipboard.writeText(link).then(() => true));
  return (
    <Columns>
      <Card title="Sync" description={<span className={styles.address}>{url}</span>}>
        <StatusDetail status={status} />
        {isLoggedOut && <ConnectForm url={url} />}
        {!isLoggedOut && (
          <p>{login ? `Logged in as ${login.name}.` : "Another tab is logged in, and syncs."}</p>
        )}
        <ErrorNotice error={logOut.error} />
        <Row gap={2}>
          {login && (
            <Button onPress={() => logOut.start()}>{isLoggedOut ? "Forget my login" : "Log out"}</Button>
          )}
          <Button onPress={() => setStopping(true)}>Stop syncing</Button>
        </Row>
      </Card>
      <Card
        title="Add a device"
        description="On the other device, open this link, or choose Scan a QR code on the list of studies. Each person then uses their own login."
      >
        <img
          src={encodeQR(link, "data-url", { border: 4, scale: 6 })}
          alt="QR code for joining"
          className={styles.code}
        />
        <TextField
          label="Link for joining"
          readOnly
          value={link}
          onChange={() => {}}
          onFocus={({ target }) => target.select()}
        />
        <Row gap={2}>
          <Button onPress={() => copy.start()}>
            <Copy aria-hidden /> Copy the link
          </Button>
          <span role="status">{copy.result && "Copied."}</span>
        </Row>
        <ErrorNotice error={copy.error} />
      </Card>
      {isStopping && <StopDialog unsent={status.unsent} onClose={() => setStopping(false)} />}
    </Columns>
  );
}

function StopDialog({ unsent, onClose }: { unsent: number; onClose: () => void }): ReactNode {
  const { study } = useSession();
  const stop = async (): Promise<void> => {
    await forgetLogin(study.id);
    await inSyncWorker((api) => api.unlink(study.id));
  };
  return (
    <Dialog title="Stop syncing this device?" onClose={onClose}>
      <Form action="Stop syncing" onSubmit={stop} onCancel={onClose}>
        <p>
          The study stays on this device and on the server, and you can connect again at any time.{" "}
          {unsent > 0 && `${counted(unsent, "change")} will not have been sent.`}
        </p>
      </Form>
    </Dialog>
  );
}

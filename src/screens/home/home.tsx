import { useSuspenseQuery } from "@tanstack/react-query";
import { Link } from "@tanstack/react-router";
import { Plus, ScanLine } from "lucide-react";
import { lazy, type ReactNode, Suspense, useState } from "react";
import { studiesQuery } from "../../store/queries";
import type { Study } from "../../study/records/study";
import { Button, LinkButton } from "../../ui/button";
import { Card, Columns, EmptyState, Muted, Page, Row, Stack } from "../../ui/layout";
import { AppBar } from "../common/app-bar";
import { ChooseBundle, useBundleImport } from "../common/exchange/import-bundle";
import { forgetCoder } from "../common/picked-coder";
import { NewStudyDialog } from "./new-study-dialog";
import { STUDY_KINDS } from "./study-kinds";
import styles from "./home.module.css";

const ScanDialog = lazy(async () => ({
  default: (await import("../common/exchange/scan-dialog")).ScanDialog,
}));

export function Home(): ReactNode {
  const studies = useSuspenseQuery(studiesQuery()).data.toSorted((a, b) => a.title.localeCompare(b.title));
  const [isCreating, setCreating] = useState(false);
  const [isScanning, setScanning] = useState(false);
  const bundleImport = useBundleImport();
  return (
    <>
      <AppBar />
      <Page>
        <Row justify="space-between" align="end" className={styles.intro}>
          <Stack gap={1}>
            <h1>Studies</h1>
            <Muted>Kept in this browser. Nothing leaves it unless you export or sync it.</Muted>
          </Stack>
          <Row gap={2}>
            <Button onPress={() => setScanning(true)}>
              <ScanLine aria-hidden /> Scan a QR code
            </Button>
            <LinkButton to="/join">Join a synced study</LinkButton>
            <ChooseBundle task={bundleImport}>Import</ChooseBundle>
            <Button variant="primary" onPress={() => setCreating(true)}>
              <Plus aria-hidden /> New study
            </Button>
          </Row>
        </Row>
        {bundleImport.status}
        {studies.length === 0 ? (
          <EmptyState title="No studies yet">
            Code behaviour live or on video, check that coders agree, and get the figures and models. Start a
            new study, import a colleague's bundle, or try a demo below.
          </EmptyState>
        ) : (
          <ul className={styles.studies}>
            {studies.map((study) => (
              <StudyLink key={study.id} study={study} />
            ))}
          </ul>
        )}
        <Columns>
          <DemoCard kind="classroom" title="Classroom demo" />
          <DemoCard kind="video" title="Video demo" />
        </Columns>
      </Page>
      <Suspense>{isScanning && <ScanDialog onClose={() => setScanning(false)} />}</Suspense>
      {isCreating && <NewStudyDialog onClose={() => setCreating(false)} />}
    </>
  );
}

function DemoCard({ kind, title }: { kind: Study["kind"]; title: string }): ReactNode {
  return (
    <div className={styles.demo} data-kind={kind}>
      <Card title={title} description={`${STUDY_KINDS[kind].summary} The demo is simulated.`}>
        <Row>
          <LinkButton to={`/demo/${kind}`}>{`Try the ${kind} demo`}</LinkButton>
        </Row>
      </Card>
    </div>
  );
}

function StudyLink({ study }: { study: Study }): ReactNode {
  const { Icon, name } = STUDY_KINDS[study.kind];
  return (
    <li>
      <Link
        to="/study/$studyId/code"
        params={{ studyId: study.id }}
        onClick={forgetCoder}
        className={styles.study}
      >
        <span className={styles.icon}>
          <Icon aria-hidden />
        </span>
        <Stack gap={1}>
          <h2>{study.title}</h2>
          <Muted>{study.simulated ? `${name}, simulated` : name}</Muted>
        </Stack>
      </Link>
    </li>
  );
}

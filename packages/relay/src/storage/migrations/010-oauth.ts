import { sql } from "kysely";
import type { Db } from "../schema.js";

export async function createOAuth(tx: Db): Promise<void> {
  const statements = [
    sql`create table oauth_clients (
      id text primary key,
      name text not null,
      redirect_uris text not null,
      secret_hash text,
      is_used integer not null,
      expires_at bigint not null)`,
    sql`create index oauth_clients_by_age on oauth_clients (is_used, expires_at)`,
    sql`create table oauth_codes (
      hash text primary key,
      account_id text not null,
      session_hash text not null,
      request_hash text not null,
      client_id text not null,
      redirect_uri text not null,
      challenge text not null,
      name text not null,
      setting text not null,
      grant_id text,
      expires_at bigint not null)`,
    sql`create unique index oauth_codes_by_request on oauth_codes (account_id, request_hash)`,
    sql`create table oauth_connections (
      grant_id text primary key references grants (id),
      account_id text not null,
      client_id text not null,
      family_hash text not null unique,
      refresh_hash text not null,
      previous_hash text,
      salt text,
      rotated_at bigint not null)`,
    sql`create index oauth_connections_by_account on oauth_connections (account_id)`,
    sql`create table oauth_access_tokens (
      hash text primary key,
      grant_id text not null references oauth_connections (grant_id) on delete cascade,
      expires_at bigint not null)`,
    sql`create index oauth_access_tokens_by_grant on oauth_access_tokens (grant_id, expires_at)`,
  ];
  for (const statement of statements) await statement.execute(tx);
}

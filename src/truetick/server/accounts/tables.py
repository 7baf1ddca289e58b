from sqlalchemy import Boolean, Column, Integer, Text

from truetick.server.db.schema import Id, Key, Time, account_column, required, table

accounts = table(
    "accounts",
    Column("id", Id, primary_key=True),
    required("name", Key),
    required("name_key", Key, unique=True),
    required("guest", Boolean),
    Column("password_hash", Text),
    Column("ban_reason", Text),
)

# One row a signed-in device. Deleting it signs that device out.
sessions = table(
    "sessions",
    Column("id", Id, primary_key=True),
    account_column(index=True),
    required("generation", Integer),
    required("device", Text),
    required("last_used", Time),
)

identities = table(
    "identities",
    Column("id", Key, primary_key=True),  # a hash of issuer and subject
    account_column(index=True),
    required("issuer", Text),
    required("subject", Text),
)

# OpenID sign-ins under way. The id is the `state` parameter.
sign_ins = table(
    "sign_ins",
    Column("id", Key, primary_key=True),
    required("nonce", Text),
    required("pkce_verifier", Text),
    required("app_challenge", Text),
    required("redirect_uri", Text),
    required("return_to", Text),
    required("expires", Time),
    Column("code_hash", Key, index=True),
    Column("subject", Text),
)

# Made on first start. Being in the database, they reach every node and every backup.
keys = table("server_keys", Column("name", Key, primary_key=True), required("value", Text))

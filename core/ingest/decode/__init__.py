"""Pictures and videos as a viewer sees them. `core.ingest.source` opens either."""

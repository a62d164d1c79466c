"""Each joins some views to the document, for one job."""

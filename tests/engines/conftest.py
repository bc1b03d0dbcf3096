import os

import pytest


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI installs the engines and sets FAIRDEAL_REQUIRE_ENGINES=1, so that a skip for any reason fails."""
    report = yield
    if report.skipped and os.environ.get("FAIRDEAL_REQUIRE_ENGINES") == "1":
        report.outcome = "failed"
        report.longrepr = f"FAIRDEAL_REQUIRE_ENGINES=1 allows no skip here. {report.longrepr[-1]}"
    return report

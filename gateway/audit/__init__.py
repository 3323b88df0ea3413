"""Answers drawn from the ledger: exports, the auditor's report, conformance to a policy, and better thresholds.

Everything here reads, and nothing sends, except `calibration`. Text from the ledger is treated as hostile: an agent
chose it, and a repository or a web page may have steered the agent.
"""

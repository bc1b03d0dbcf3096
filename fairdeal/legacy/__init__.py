"""Seed-reveal records from older protocols and other sites."""

from fairdeal.legacy.checking import check_record, describe, stories
from fairdeal.legacy.mahjong_soul import wall_record
from fairdeal.legacy.recognition import recognise
from fairdeal.legacy.record import LegacyReport, Record

__all__ = ["LegacyReport", "Record", "check_record", "describe", "recognise", "stories", "wall_record"]

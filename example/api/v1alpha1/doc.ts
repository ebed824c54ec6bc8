/** @group backup.example.com */

export {};

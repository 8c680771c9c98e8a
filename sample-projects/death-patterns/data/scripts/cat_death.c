// One extra life.
void main()
{
    void self = getlocalvar("self");
    if (!getentityvar(self, "revived"))
    {
        setentityvar(self, "revived", 1);
        changeentityproperty(self, "health", 10);
    }
}
